import type { GraphIndex } from "../protocol/graph_index.ts";
import { nameOf, tidyPath } from "../protocol/paths.ts";
import type { Question } from "../protocol/conversation.ts";

type Frame = NonNullable<Question["frames"]>[number];

const MOST_FRAMES = 200;
const LONGEST_PATH = 1000;

/** An extension, perhaps a bundler's query, then a line as V8, Firefox, tsc or Python write it. */
const POSITION = /\.\w{1,10}(?<query>\?[\w=&.-]{0,100})?(?::(\d{1,9})|\((\d{1,9}),\d+\)|", line (\d{1,9}))/g;

/** Where package managers and runtimes keep other people's code, whose paths may end like the repo's. */
const INSTALLED =
  /(^|[/("'@[])(node_modules|(site|dist)-packages|lib\/python3[\d.]*|pkg\/mod|\.?deno(_dir)?\/(npm|remote|deps|gen))\/|(^|[("'@[])(npm|jsr|node|ext):/i;

/** A Go module at some version, or the standard library: below its root, or bare in a build with `-trimpath`. */
const GO_LIBRARY =
  /@v\d+\.\d.*\.go$|(^|(go[\w.-]*|libexec|x64|arm64)\/src\/)(bufio|context|crypto|database\/sql|encoding|fmt|io|log|net|os|reflect|runtime|sort|strings|sync|syscall|testing|text|time|internal\/poll)\/.*\.go$/;

/** A web address, other than a development server's: one on this machine, or with a port of its own. */
const REMOTE = /https?:\/\/(?!localhost\b|127\.|[^/]*:\d+\/)/;

function decoded(text: string): string {
  return text.replace(
    /(%[\da-f]{2})+/gi,
    (run) => new TextDecoder().decode(Uint8Array.fromHex(run.replaceAll("%", ""))),
  );
}

/**
 * The repo's files that a stack trace or log names, in order and each line once. A trace often comes from another
 * machine, so a file is recognised by the longest ending of its path that is a module.
 */
export function stackFrames(text: string, index: GraphIndex): Frame[] {
  const byName = Map.groupBy(index.graph.modules.map(({ id }) => id), nameOf);
  const frames = new Map<string, Frame>();
  let previousEnd = 0;
  for (const match of text.matchAll(POSITION)) {
    const end = match.index + (/^\.\w+/.exec(match[0])?.[0].length ?? 0);
    const written = text.slice(Math.max(previousEnd, end - LONGEST_PATH), end);
    previousEnd = match.index + match[0].length;
    const before = decoded(written.slice(written.lastIndexOf("\n") + 1)).replaceAll("\\", "/");
    const path = moduleEnding(before, index, byName);
    const line = Number(match[2] ?? match[3] ?? match[4]);
    if (path && line > 0) frames.set(`${path}:${line}`, { path, line });
    if (frames.size >= MOST_FRAMES) break;
  }
  return [...frames.values()];
}

/** An image often holds one folder of the repo, so that `/code/app/db.py` is `backend/app/db.py`. */
function deployedAs(path: string, byName: Map<string, string[]>): string | undefined {
  const parts = path.split("/");
  for (let start = 0; start < parts.length - 1; start++) {
    const ending = `/${parts.slice(start).join("/")}`;
    const ids = byName.get(nameOf(path))?.filter((id) => id.endsWith(ending)) ?? [];
    if (ids.length > 0) return ids.length === 1 ? ids[0] : undefined;
  }
}

/** The module that the path at the end of a text names. */
function moduleEnding(text: string, index: GraphIndex, byName: Map<string, string[]>): string | undefined {
  const starts = [0, ...[...text.matchAll(/[/\s("'@[]/g)].map(({ index }) => index + 1)].slice(-40);
  const endings = starts.map((start) => text.slice(start));
  const whole = endings.find((ending) => index.module(ending));
  // A test runner in a workspace package prints paths from that package's folder.
  const relative = tidyPath(/[^\s("']*$/.exec(text.slice(-300))?.[0] ?? "");
  const inPackage = byName.get(nameOf(relative))?.filter((id) => id.endsWith(`/${relative}`)) ?? [];
  const isInPackage = inPackage.length === 1 && relative.length > (whole?.length ?? 0);
  const found = isInPackage ? inPackage[0] : whole;
  if (relative !== whole && GO_LIBRARY.test(relative)) return undefined;
  if (!found) return INSTALLED.test(relative) || REMOTE.test(text) ? undefined : deployedAs(relative, byName);
  const lead = text.slice(0, text.length - (isInPackage ? relative : found).length).split(/\s/).at(-1) ?? "";
  return INSTALLED.test(lead) || REMOTE.test(lead) ? undefined : found;
}
