import type { Explorer } from "../explorer.ts";
import { browserCommand } from "../launch/browser.ts";
import { findProgram } from "../launch/programs.ts";
import { count, firstOf } from "../text/words.ts";
import { makeStateDir, type Repo } from "../repo/mod.ts";
import { problemText } from "../reports/graph.ts";
import { type Finding, ok, warn } from "./finding.ts";

const SHOWN_PROBLEMS = 5;

export async function checkCompiler({ symbols }: Explorer): Promise<Finding[]> {
  const [found] = await symbols.exportsOf("probe.ts", "export function probe(): void {}");
  if (found?.name !== "probe") throw new Error("The native TypeScript compiler misread a one-line module");
  return [ok("The native TypeScript compiler starts and answers.")];
}

export function checkBrowser(): Finding[] {
  const [program] = browserCommand() ?? [];
  const fix = 'Set BROWSER to a program that opens a link, or use the link that "start" prints. Over SSH or in a ' +
    "container, pass --port and forward that same port.";
  if (!program) return [warn("No browser can be opened from here.", fix)];
  const path = findProgram(program);
  return [path ? ok(`Links are opened with ${path}.`) : warn(`There is no program "${program}" to open links.`, fix)];
}

export async function checkState(repo: Repo): Promise<Finding[]> {
  await Deno.remove(await Deno.makeTempFile({ dir: await makeStateDir(repo) }));
  return [ok(`Questions are kept in ${repo.stateDir}.`)];
}

export async function checkImports({ graph, repo }: Explorer): Promise<Finding[]> {
  const { modules, edges, problems } = (await graph.current()).graph;
  const readable = modules.filter(({ language }) => language).length;
  if (readable === 0) {
    return [warn(`${repo.root} has no code in a language that is read.`, "Name another folder with --repo.")];
  }
  const size = `${count(readable, "module")} with ${count(edges.length, "edge")}`;
  if (problems.length === 0) return [ok(`${size}, and none unresolved.`)];
  return [warn(
    [`${size}, and ${count(problems.length, "problem")}:`, ...firstOf(problems.map(problemText), SHOWN_PROBLEMS)].join(
      "\n",
    ),
    'Correct the path, or generate the missing file. The "graph --json" command lists every problem.',
  )];
}
