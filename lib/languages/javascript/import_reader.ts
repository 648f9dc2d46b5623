import type { ImportReader } from "../language.ts";
import { parseFiles, skimFile } from "./extract/files.ts";
import type { ScriptSyntax } from "./extract/import.ts";
import { isPage } from "./file_kinds.ts";

const REEXPORT = /^export\s*(type\s*)?[{*]/m;
const DECLARATION =
  /^(export\s+)?(default|declare|async|const|let|var|function|abstract|class|enum|namespace|interface|type\s+[\w$]+|module\.exports)\b/m;

export const importReader: ImportReader<ScriptSyntax> = {
  skim(path, text, detail) {
    const code = skimFile(path, text, detail);
    return { code, barrel: code && !isPage(path) && !DECLARATION.test(text) && REEXPORT.test(text) };
  },
  parse: parseFiles,
  project: async (context) => await (await import("./project.ts")).projectOf(context),
};
