import { STANDARD_MODULES } from "../imports/libraries.ts";
import { basesOf, dottedName } from "../syntax/nodes.ts";
import { concrete } from "./generics.ts";
import { scopeBehind } from "./receivers.ts";
import type { Program } from "./program.ts";
import type { Argument } from "./signatures.ts";
import { type Instance, outsideInstance, type Type, UNKNOWN, type Value } from "./values.ts";

/** Outside classes whose instances stand in for others, or hold whatever they are given. */
const STANDS_IN = /Mock$|Proxy$|LazyObject$|Namespace$/;

/** A function that is passed by keyword is a hook, as in `FastAPI(lifespan=start)`, and does not make the result. */
function isOfRepo(argument: Argument, program: Program): boolean {
  return argument.type().some((value) => {
    const scope = value.kind === "function" && argument.name ? undefined : scopeBehind(value);
    return scope !== undefined && scope.file !== program.stubs;
  });
}

/**
 * What calling an outside name gives. Packages are not read, so it is known only for what is named like a class, and
 * is either in the standard library or is given nothing of the repo's that it could hand back, as `Lazy(Store)` is.
 */
export function resultOfOutside(name: string, args: Argument[], program: Program): Type {
  if (!/(^|\.)[A-Z][^.]*$/.test(name) || STANDS_IN.test(name)) return UNKNOWN;
  const isStandard = STANDARD_MODULES.has(name.split(".")[0]);
  return isStandard || !args.some((one) => isOfRepo(one, program)) ? [outsideInstance(name, true)] : UNKNOWN;
}

/** A model's `objects` gives instances of the model, also where a package supplies the manager or the base class. */
export function asManager(objects: Type, model: Value, program: Program): Type {
  const isModel = concrete([model]).every((one) => one.kind === "instance" && program.classes.isOpen(one.of));
  const isFromPackage = (value: Value): boolean =>
    value.kind === "instance" ? value.of === program.stubClass("QuerySet") : /^(outside|unknown)$/.test(value.kind);
  return isModel && objects.every(isFromPackage) ? program.builtin("QuerySet", [model]) : objects;
}

/** To call a class of factory_boy is to make an instance of its `Meta.model`. */
export function madeByFactory(made: Instance, { classes, members, annotations }: Program): Type | undefined {
  const { order, outside } = classes.ancestryOf(made.of);
  const bases = [...outside, ...order.flatMap(({ node }) => basesOf(node)).map((base) => dottedName(base) ?? "")];
  if (!bases.some((base) => /^factory\..*Factory$/.test(base))) return undefined;
  return annotations.instancesOf(members.typeOf(members.typeOf([made], "Meta"), "model"));
}
