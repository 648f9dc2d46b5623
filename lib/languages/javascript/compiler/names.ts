import type { SourceFile } from "../../workspace.ts";
import type { Embedded } from "../embedded.ts";
import type { Markup } from "../markup/mod.ts";
import { ROOT } from "../../../protocol/paths.ts";

export interface Script extends SourceFile, Markup {
  /** The text that the compiler reads. */
  code: Pick<SourceFile, "text">;
  /** Set for a component or a page. */
  embedded?: Embedded;
}

/** The compiler spells every path with `/`. */
export function slashed(path: string): string {
  return path.replaceAll("\\", "/");
}

/** Where the compiler sees a file. It tells languages by extension, and would take a `\` in a name for a folder. */
export function virtualPath(root: string, file: string, { embedded }: Pick<Script, "embedded">): string {
  const suffix = embedded ? `.script${embedded.extension}` : "";
  return `${slashed(root).replace(/\/$/, "")}/${file.replaceAll("\\", "%5C")}${suffix}`;
}

/** Each `node_modules` that the packages in some folders of the repo can see, as an absolute path. */
export function installFolders(root: string, folders: string[]): string[] {
  const top = slashed(root).replace(/\/$/, "");
  // Nothing lies above a network share or a drive.
  const start = /^(\/\/[^/]+\/[^/]+|[^/]*)/.exec(top)?.[0] ?? "";
  const homes = [ROOT, ...folders].flatMap((folder) => {
    const parts = `${top.slice(start.length)}/${folder}`.split("/").filter((part) => part !== "" && part !== ROOT);
    return [start, ...parts.map((_, at) => [start, ...parts.slice(0, at + 1)].join("/"))].reverse();
  });
  return [...new Set(homes)].map((folder) => `${folder}/node_modules`);
}
