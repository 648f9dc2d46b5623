import * as ast from "tsnative/ast";
import { commonJsName } from "./exports.ts";
import { accessAround, isAssignment, isModuleLoad, nameNodeOf, rootOf } from "./nodes.ts";

/** What a name is doing where it stands. */
type NameUse =
  /** An import or an export gives the value the name `as`. */
  | { is: "renamed"; as: ast.Node }
  /** A pattern takes the value out of an object. */
  | { is: "taken"; into?: ast.Node }
  | { is: "declared" | "written" | "read" };

/** Whether a name is the property that an object pattern takes. */
export function isDestructured(name: ast.Node): boolean {
  const { parent } = name;
  return ast.isBindingElement(parent) && ast.isObjectBindingPattern(parent.parent) && !parent.dotDotDotToken &&
    (parent.propertyName ?? parent.name) === name;
}

/** The `x` of `({ name: x } = object)`, given `name`. */
export function assignedFrom(name: ast.Node): ast.Node | undefined {
  const { parent: entry } = name;
  if (!ast.isObjectLiteralElement(entry) || nameNodeOf(entry) !== name || !isWritten(entry.parent)) return undefined;
  return ast.isPropertyAssignment(entry) ? nameNodeOf(entry.initializer) : name;
}

/** Whether a name or a pattern is what an assignment writes to. */
function isWritten(name: ast.Node): boolean {
  const target = accessAround(name) ?? name;
  const { parent } = target;
  if (ast.isPropertyAssignment(parent) && parent.initializer === target) return isWritten(parent.parent);
  return isAssignment(parent) && parent.left === target;
}

export function nameUseOf(name: ast.Node): NameUse {
  const { parent } = name;
  if (ast.isImportOrExportSpecifier(parent)) {
    return (parent.propertyName ?? parent.name) === name ? { is: "renamed", as: parent.name } : { is: "declared" };
  }
  if (isDestructured(name)) {
    const [into, source] = [nameNodeOf(parent), ast.findAncestor(parent, ast.isVariableDeclaration)?.initializer];
    return into && source && isModuleLoad(rootOf(source)) ? { is: "renamed", as: into } : { is: "taken", into };
  }
  if (assignedFrom(name)) return { is: "taken", into: assignedFrom(name) };
  const access = accessAround(name);
  if (isWritten(name)) return { is: access && commonJsName(access) ? "declared" : "written" };
  const isDeclared = !access && nameNodeOf(parent) === name && !ast.isShorthandPropertyAssignment(parent);
  return { is: isDeclared ? "declared" : "read" };
}
