import * as ast from "tsnative/ast";
import { TypeFlags } from "tsnative/async";
import type { Located } from "../compiler/compilation.ts";
import { calleeName, isFunctionValue, namesIn, unwrap, walk, withShells } from "../syntax/nodes.ts";
import { useOf } from "../syntax/uses.ts";
import { coreOf } from "../syntax/wrappers.ts";
import type { ValueFlow } from "./value_flow.ts";

function holds(outer: ast.Node, inner: ast.Node): boolean {
  return outer.pos <= inner.pos && inner.end <= outer.end;
}

/** What a function may return. A name stands for the function or class that the body declares under it. */
function resultsOf(body: ast.Node): ast.Node[] {
  const own = [...walk(body, (node) => !ast.isFunctionLike(node.parent))];
  const returned = ast.isBlock(body)
    ? own.filter(ast.isReturnStatement).flatMap((one) => one.expression ?? [])
    : [body];
  const declarations = own.filter((node) =>
    ast.isFunctionDeclaration(node) || ast.isClassDeclaration(node) || ast.isVariableDeclaration(node)
  );
  return returned.map(coreOf).flatMap((result) => {
    // hoist-non-react-statics copies fields to its first argument, and returns that.
    const core = ast.isCallExpression(result) && calleeName(result).startsWith("hoist") ? result.arguments[0] : result;
    const declared = core && ast.isIdentifier(core) && declarations.find(({ name }) => name?.getText() === core.text);
    const value = declared && ast.isVariableDeclaration(declared) ? declared.initializer : declared;
    return (value ? coreOf(value) : core) ?? [];
  });
}

/**
 * The name of the wrapper that a call uses, if what it returns calls or renders the given argument. That is seen in the
 * body of the repo's own, such as a higher-order component, and known of Redux Toolkit's thunks.
 */
export async function wrapperOf(
  { compilation, meanings }: ValueFlow,
  call: ast.CallExpression,
  position: number,
): Promise<string | undefined> {
  if (calleeName(call) === "createAsyncThunk" && position === 1) return calleeName(call);
  const types = await meanings.alternativesOf(await meanings.typeAt(call.expression));
  const signatures = types.length === 1 ? await types[0].getCallSignatures() : [];
  const [home] = await compilation.locate(signatures.flatMap(({ declaration }) => declaration ?? []));
  const wrapper = home?.node;
  if (
    !wrapper || !(isFunctionValue(wrapper) || ast.isFunctionDeclaration(wrapper) || ast.isMethodDeclaration(wrapper))
  ) {
    return undefined;
  }
  const parameter = wrapper.parameters.at(position)?.name;
  if (!wrapper.body || !parameter || !ast.isIdentifier(parameter)) return undefined;
  const uses = namesIn(home.parsed.source, parameter.text).filter((name) => useOf(name).is === "called");
  const reaches = resultsOf(wrapper.body).some((result) =>
    ast.isIdentifier(result)
      ? result.text === parameter.text
      : (ast.isFunctionLike(result) || ast.isClassLikeDeclaration(result)) && uses.some((use) => holds(result, use))
  );
  return reaches ? home.parsed.enclosing(wrapper)?.name ?? calleeName(call) : undefined;
}

/** The call that gives back what a selector returns, as `useStore((state) => state.pause)` does. */
export async function selectionOf(
  { meanings }: ValueFlow,
  { parsed, node: selected }: Located,
  selector: ast.Node,
): Promise<Located | undefined> {
  let node = withShells(selector);
  if (!ast.isCallExpression(node.parent)) return undefined;
  const type = await meanings.typeAt(selected);
  if (type.flags & TypeFlags.AnyOrUnknown) return undefined;
  // A selector may be wrapped, as by `useShallow`.
  while (ast.isCallExpression(node.parent) && unwrap(node.parent.expression) !== unwrap(node)) {
    node = node.parent;
    if ((await meanings.typeAt(node)).id === type.id) return { parsed, node };
  }
}
