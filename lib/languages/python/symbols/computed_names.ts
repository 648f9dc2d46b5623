import type { Node, PythonFile } from "../syntax/file.ts";
import { argumentsOf, stringValue, subscriptsOf } from "../syntax/nodes.ts";

/** Whether a key may come out as a name, to judge by its literal start: `f"visit_{kind}"` cannot be `save`. */
function maySpell(key: Node, name: string, { text }: PythonFile): boolean {
  return name.startsWith(/^f?["']([^{%"']*)/.exec(text.slice(key.start, key.end))?.[1] ?? "");
}

function callsOf(name: string, file: PythonFile): Node[] {
  return (file.uses.get(name) ?? []).flatMap(({ parent }) => parent?.type === "call" ? parent : []);
}

export function getattrsIn(file: PythonFile): [call: Node, key: Node][] {
  return callsOf("getattr", file).flatMap((call): [Node, Node][] => {
    const [, key] = argumentsOf(call);
    return key ? [[call, key]] : [];
  });
}

/** The calls of `getattr` whose key is no literal, and may be a name. */
export function computedMembersIn(file: PythonFile, name: string): Node[] {
  return getattrsIn(file).filter(([, key]) => stringValue(key, file.text) === undefined && maySpell(key, name, file))
    .map(([call]) => call);
}

/** The calls of `globals` from which a name may be taken, as in `globals()[key]` and `globals().get(key)`. */
export function computedGlobalsIn(file: PythonFile, name: string): Node[] {
  return callsOf("globals", file).filter(({ parent }) => {
    if (!parent || parent.field === "left") return false;
    const getter = parent.children[1]?.name === "get" && parent.type === "attribute" ? parent.parent : undefined;
    const [key] = getter ? argumentsOf(getter) : parent.type === "subscript" ? subscriptsOf(parent) : [];
    return key !== undefined && maySpell(key, name, file);
  });
}
