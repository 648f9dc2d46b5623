import { nameOf } from "../../protocol/paths.ts";
import type { ImportReader } from "../language.ts";
import { GoLinker } from "./linker.ts";
import { Modules } from "./modules/modules.ts";
import type { GoFile } from "./syntax/file.ts";

/** Clients import `net/http` too, so only its calls show a server. */
const SERVES = /\bhttp\.(ListenAndServe(TLS)?\(|NewServeMux\(|Server\{)|\.Handle(Func)?\("([A-Z]+ )?\//;

function serves(text: string): boolean {
  return text.includes('"net/http"') && text.split("\n").some((line) => SERVES.test(line) && !/^\s*\/\//.test(line));
}

export const importReader: ImportReader<GoFile> = {
  // The files of one package use each other with no import, so all of a file is parsed.
  skim: (_path, text) => ({ code: { text, extension: ".go" }, serves: serves(text) }),
  async parse(batch) {
    const [{ loadParser }, { readGoFile }] = await Promise.all([
      import("../tree_sitter.ts"),
      import("./syntax/read.ts"),
    ]);
    const parse = await loadParser("go");
    return batch.map(({ text }) => readGoFile(text, parse));
  },
  project(context) {
    const modules = new Modules(context);
    let last: GoLinker | undefined;
    return {
      packages: [...modules.modules].map(([folder, { module }]) => ({ name: module ?? nameOf(folder), folder })),
      linker(files): GoLinker {
        last = new GoLinker(files, modules, context, last);
        return last;
      },
    };
  },
};
