import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseTree } from "../../lib/languages/python/syntax/tree.ts";
import { loadParser } from "../../lib/languages/tree_sitter.ts";
import { hashOf } from "../../lib/repo/mod.ts";
import { Lines } from "../../lib/text/lines.ts";
import { baselineNode, benchHome, installTools, runProgram } from "../support/programs.ts";
import { LanguageServer } from "./language_server.ts";

/** A call, and the definitions that each oracle gives for its name, as `file:line`, or `outside`. */
export interface JudgedCall {
  file: string;
  line: number;
  name: string;
  pyright: string[];
  ty: string[];
}

interface CalledName {
  name: string;
  line: number;
  character: number;
}

async function calledNames(text: string): Promise<CalledName[]> {
  const [nodes, lines] = [[parseTree(text, await loadParser("python")).root], new Lines(text)];
  for (const node of nodes) nodes.push(...node.children);
  return nodes.filter(({ field }) => field === "function").flatMap((callee) => {
    const { name, start } = callee.type === "attribute" ? callee.children[1] : callee;
    const line = lines.numberAt(start);
    return name ? { name, line: line - 1, character: start - lines.startOf(line) } : [];
  });
}

async function ask(command: string[], root: string, files: string[]): Promise<string[][]> {
  using server = new LanguageServer(command, root);
  await server.start();
  const answers: string[][] = [];
  for (const file of files) {
    const text = Deno.readTextFileSync(join(root, file));
    answers.push(...await server.definitions(join(root, file), text, await calledNames(text)));
  }
  return answers.map((places) =>
    places.map((place) => place.startsWith(`${root}/`) ? place.slice(root.length + 1) : "outside")
  );
}

/** Asks pyright and ty about every call by name in the files. Their answers are kept for each commit. */
export async function judgeCalls(root: string, files: string[]): Promise<JudgedCall[]> {
  const commit = await runProgram(["git", "rev-parse", "HEAD"], { cwd: root });
  const saved = join(benchHome(), "python", `${hashOf(commit + files.join())}.json`);
  if (existsSync(saved)) return JSON.parse(readFileSync(saved, "utf8"));
  const server = join(await installTools("pyright@1.1.414"), "pyright/langserver.index.js");
  const pyright = await ask([await baselineNode(), server, "--stdio"], root, files);
  const ty = await ask([Deno.env.get("BENCH_TY") ?? "ty", "server"], root, files);
  const calls: JudgedCall[] = [];
  for (const file of files) {
    for (const { name, line } of await calledNames(Deno.readTextFileSync(join(root, file)))) {
      calls.push({ file, line: line + 1, name, pyright: pyright[calls.length], ty: ty[calls.length] });
    }
  }
  mkdirSync(dirname(saved), { recursive: true });
  writeFileSync(saved, JSON.stringify(calls));
  return calls;
}
