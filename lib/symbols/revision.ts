import type { Snapshot } from "../graph/mod.ts";
import type { LinkedFile } from "../graph/link.ts";
import type { CompilerOptions } from "../languages/language.ts";
import { languageReading } from "../languages/mod.ts";
import { type FileState, type RepoState, type SourceFile, Workspace } from "../languages/workspace.ts";

/** A version of the repo that is not checked out. */
export interface Revision {
  snapshot: Snapshot;
  /** The files whose text is not the one on the disk. One that cannot be read has none. */
  texts: ReadonlyMap<string, string | undefined>;
}

/** A revision as the worker is told it: by how it differs from the work tree. */
export type RevisionState = Pick<RepoState, "graph" | "changed"> & Pick<Revision, "texts">;

export function fileStateOf({ facts, imports, shared }: LinkedFile, stamp: string = facts.version): FileState {
  return { stamp, imports, shared, isUnreadable: facts.unreadable !== undefined };
}

export function stateOf({ snapshot: { files, graph }, texts }: Revision, workTree: Snapshot): RevisionState {
  const differing = [...files].filter(([path, file]) => workTree.files.get(path) !== file);
  const changed = differing.map(([path, file]) => [path, fileStateOf(file)] as const);
  return { graph, texts, changed: new Map(changed) };
}

/** Files that are the same are read through the work tree's workspace, so that both share what is known of them. */
export function workspaceAt({ graph, changed, texts }: RevisionState, workTree: Workspace): Workspace {
  async function read(files: string[]): Promise<SourceFile[]> {
    const same = await workTree.sources(files.filter((file) => !texts.has(file)));
    return files.map((file) => {
      const text = texts.get(file);
      return same.get(file) ??
        (text === undefined ? { text: "", failure: `Cannot read "${file}" at the base` } : { text });
    });
  }
  return new Workspace({ root: workTree.root, graph, changed }, read, workTree);
}

export function compilerOptionsOf(files: string[], { projects }: Snapshot): CompilerOptions {
  return new Map(files.map((file) => {
    const language = languageReading(file);
    return [file, language && projects.all.get(language)?.compilerOptions?.(file)];
  }));
}
