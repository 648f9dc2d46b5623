import type { SourceFile, Workspace } from "../../languages/workspace.ts";

/** A name that may be given to a function: before a list of parameters, or before a value that is no literal. */
const DECLARED =
  /(?<![\w$])(?:(?<!\.)([\w$]+)\??(?: ?\(|[<[])|([\w$]+)["'?]?\s*(?::=?|=)\s*(?!(?:true|false|True|False|None|null)\b)[A-Za-z_$(<])/g;

const namesBySource = new WeakMap<SourceFile, Set<string>>();

function namesIn(source: SourceFile): Set<string> {
  return namesBySource.getOrInsertComputed(
    source,
    ({ text }) => new Set(text.matchAll(DECLARED).map(([, called, assigned]) => called ?? assigned)),
  );
}

/** Tests whether the repo's code in a language may have a method of some name. It goes by the text alone. */
export async function declarationTest(
  language: string | undefined,
  workspace: Workspace,
): Promise<(name: string) => boolean> {
  const modules = workspace.index.graph.modules.filter((one) => one.language === language && one.role !== "test");
  const sources = [...(await workspace.sources(modules.map(({ id }) => id))).values()];
  const answers = new Map<string, boolean>();
  return (name) => answers.getOrInsertComputed(name, () => sources.some((source) => namesIn(source).has(name)));
}
