import type { Workspace } from "../../languages/workspace.ts";
import type { Unused } from "../../protocol/symbols.ts";
import { count, listed } from "../../text/words.ts";
import type { Readers } from "../readers.ts";
import { unusedExports } from "./exports.ts";
import { filesInUse } from "./in_use.ts";

function caveatsOf({ index: { graph } }: Workspace, reached: Set<string>, leftOut: Unused["leftOut"]): string[] {
  const unread = graph.modules.filter(({ kind, role }) => kind === "other" && role === "source").map(({ id }) => id);
  const troubled = graph.problems.map(({ file }) => file).filter((file) => reached.has(file));
  return [
    ...troubled.length > 0 ? [`Some imports are unknown, and may use what is listed, in ${listed(troubled)}.`] : [],
    ...leftOut.length > 0 ? [`Left out, as perhaps in use with no import: ${count(leftOut.length, "file")}.`] : [],
    ...unread.length > 0 ? [`Not judged, as their language is not read: ${listed(unread)}.`] : [],
  ];
}

/** The files and exports that no entry point reaches. `loaded` are the entry points that the languages know of. */
export async function unusedCode(loaded: string[], workspace: Workspace, readers: Readers): Promise<Unused> {
  const inUse = await filesInUse(loaded, workspace);
  const leftOut = [...inUse.doubtful].map(([file, reason]) => ({ file, reason }));
  return {
    files: inUse.unreached.map(({ id, lines }) => ({ file: id, lines })),
    exports: await unusedExports([...inUse.reached].sort(), inUse, readers),
    leftOut,
    caveats: caveatsOf(workspace, inUse.reached, leftOut),
  };
}
