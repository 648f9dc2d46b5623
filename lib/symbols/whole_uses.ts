import type { CodeSymbol } from "../protocol/symbols.ts";
import type { Summaries } from "./summaries.ts";
import { EVERYTHING } from "../languages/javascript/syntax/exports.ts";
import { Users } from "./users.ts";
import type { Script, Workspace } from "../languages/workspace.ts";

/** A file that has none of these can neither take a whole module nor pass all of one on. */
const TAKES_WHOLE = /\b(import|export)\s*(\w+\s*,\s*)?\*|\b(import|require)\s*\(|\.(glob|context)\b/;

/** The files that use a symbol's module as one object, as in `Object.values(all)`, and so need not spell its name. */
export async function wholeUsers(
  { file, name }: CodeSymbol,
  workspace: Workspace,
  summaries: Summaries,
): Promise<string[]> {
  const { exports } = await summaries.of(workspace, file);
  const names = [...exports].filter(([, own]) => own === name).map(([as]) => as);
  if (names.length === 0) return [];
  const reexport = new RegExp(String.raw`\bexport\s*\{[^{}]*\b(${names.map(RegExp.escape).join("|")})\b`);
  const matters = ({ text }: Script): boolean => TAKES_WHOLE.test(text) || reexport.test(text);
  const takings = await new Users(workspace, summaries, matters).ofExports(file, names);
  return takings.filter(({ name, barrel }) => name === EVERYTHING && !barrel).map(({ file }) => file);
}
