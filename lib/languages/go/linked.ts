import type { Workspace } from "../workspace.ts";
import type { GoFile } from "./syntax/file.ts";
import { type Locate, Program } from "./types/program.ts";

/** What the linker hands to the symbol reader of each file, so that none is parsed twice. */
export interface LinkedGoFile {
  syntax: GoFile;
  /** Where each of its import paths leads. */
  places: Map<string, ReturnType<Locate>>;
  /** As JSON, the names that it uses through each of its first `Import`s. */
  usedNames: string;
}

function isLinkedGoFile(shared: object | undefined): shared is LinkedGoFile {
  return shared !== undefined && "places" in shared;
}

export function linkedFile(path: string, workspace: Workspace): LinkedGoFile | undefined {
  return [workspace.sharedOf(path)].find(isLinkedGoFile);
}

/** The program that the linker saw. `known` gives what is known of a package outside the repo. */
export function linkedProgram(workspace: Workspace, known: (path: string) => GoFile | undefined): Program {
  const files = workspace.filesOf("go").flatMap((path): [string, GoFile][] => {
    const syntax = linkedFile(path, workspace)?.syntax;
    return syntax ? [[path, syntax]] : [];
  });
  return new Program(files, (file, path) => linkedFile(file, workspace)?.places.get(path), known);
}
