import * as ast from "tsnative/ast";
import type { Compilation, Located } from "../compiler/compilation.ts";
import { DEFAULT } from "../../language.ts";
import { isComponent } from "../embedded.ts";
import { type Declared, declaredName, valueOf } from "../syntax/recognise.ts";
import { isFunctionValue } from "../syntax/nodes.ts";
import type { Parsed } from "../syntax/parsed.ts";
import { coreOf } from "../syntax/wrappers.ts";
import { DIRECT } from "./findings.ts";
import { type Meanings, overlap } from "./meanings.ts";
import { variantsOf } from "./platforms.ts";
import { ValueFlow } from "./value_flow.ts";
import type { Mentions } from "./mentions.ts";

async function isCallable({ kind, nodes: [node] }: Declared, meanings: Meanings): Promise<boolean> {
  if (kind !== "variable" && kind !== "property") return kind === "function" || kind === "method" || kind === "class";
  return await meanings.mayBeCalled(
    await meanings.typeAt(declaredName(node) ?? valueOf(node) ?? node),
  );
}

/** `a.js` and `a.d.ts` declare the same things, as do `a.ios.js` and `a.android.js`, and an import may lead to any. */
async function twinsOf(file: string, declared: Declared, compilation: Compilation): Promise<Located[]> {
  const typed = /\.d\.[mc]?ts$/.test(file)
    ? file.replace(/\.d\.([mc]?)ts$/, ".$1js")
    : file.replace(/\.([mc]?)jsx?$/, ".d.$1ts");
  const twins = [...new Set([typed, ...variantsOf(file, compilation.workspace)])]
    .filter((twin) => twin !== file && compilation.scripts.has(twin));
  return (await Promise.all(twins.map((twin) => compilation.parsed(twin)))).flatMap((parsed) => {
    const same = parsed.declarations.find(({ exportNames }) => overlap(exportNames, declared.exportNames)) ??
      parsed.declarations.find(({ name }) => name === declared.name);
    return same?.nodes.map((node) => ({ parsed, node })) ?? [];
  });
}

async function start(flow: ValueFlow, { parsed, node }: Located): Promise<void> {
  if (ast.isConstructorDeclaration(node)) {
    return await flow.declaration({ parsed, node: node.parent }, { ...DIRECT, callsOnly: true });
  }
  const value = valueOf(node);
  const core = value && coreOf(value);
  const isNameless = ast.isExportAssignment(node) || ast.isBinaryExpression(node);
  if (!isNameless) await flow.declaration({ parsed, node }, DIRECT);
  // A function may have a name of its own as well, as in `const a = function b() {}`.
  if (core && (isFunctionValue(core) || ast.isClassExpression(core))) {
    await flow.declaration({ parsed, node: core }, DIRECT);
  } else if (value && isNameless) await flow.value({ parsed, node: value }, DIRECT);
}

/** Traces a symbol from each of its declarations. */
export async function flowOf(
  parsed: Parsed,
  declared: Declared,
  compilation: Compilation,
  mentions: Mentions,
): Promise<ValueFlow> {
  // A Vue component may be a plain object, which is rendered all the same.
  const isRendered = isComponent(parsed.file) && declared.exportNames.includes(DEFAULT);
  const flow = new ValueFlow(compilation, mentions, isRendered || await isCallable(declared, mentions.meanings));
  const own = declared.nodes.map((node) => ({ parsed, node }));
  await Promise.all([...own, ...await twinsOf(parsed.file, declared, compilation)].map((at) => start(flow, at)));
  return flow;
}
