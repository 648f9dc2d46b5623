import { pascalCase } from "scule";
import { DEFAULT } from "../language.ts";
import type { Workspace } from "../workspace.ts";
import type { Script } from "./compiler/names.ts";
import { scriptsOf } from "./compiler/scripts.ts";
import { withoutComments } from "./extract/value_uses.ts";
import { RENDER } from "./markup/generated.ts";
import { hasWord } from "./markup/names.ts";

/** `app.component("price-tag", PriceTag)`, or the same with a component that is loaded on demand. */
const REGISTRATION =
  /\.component\(\s*["']([\w-]+)["']\s*,\s*(?:([\w$]+)\s*\)|[^"'`;]{0,80}\bimport\(\s*["']([^"'\n]+))/g;
const RENDERED = new RegExp(String.raw`${RegExp.escape(RENDER)}\(([\w$]+)\)`, "g");

/** A template's use of a component, directive or pipe that `from` exports as `name`. */
export interface TagUse {
  file: string;
  from: string;
  name: string;
}

/** The tags that a script registers for all of Vue's templates, each with its component's file. */
function registeredIn(file: string, text: string, workspace: Workspace): [tag: string, file: string][] {
  if (!text.includes(".component(")) return [];
  return [...withoutComments(text).matchAll(REGISTRATION)].flatMap(({ 1: tag, 2: name = "", 3: loaded }) => {
    const imported = new RegExp(String.raw`\bimport\s+${RegExp.escape(name)}\s+from\s*["']([^"'\n]+)`).exec(text)?.[1];
    return workspace.targetsOf(file, loaded ?? imported ?? "").map((
      target,
    ): [string, string] => [pascalCase(tag), target]);
  });
}

function vueUses(scripts: Map<string, Script>, workspace: Workspace): TagUse[] {
  const registered = Map.groupBy(
    [...scripts].flatMap(([file, { text }]) => registeredIn(file, text, workspace)),
    ([tag]) => tag,
  );
  return [...scripts].filter(([file]) => file.endsWith(".vue")).flatMap(([file, { generated, embedded }]) =>
    [...new Set(generated?.text.matchAll(RENDERED).map(([, tag]) => tag))]
      .filter((tag) => registered.has(tag) && !hasWord(embedded?.text ?? "", tag))
      .flatMap((tag) => registered.get(tag) ?? []).map(([, from]) => ({ file, from, name: DEFAULT }))
  );
}

/** For each file, the templates that use it with no import, because an Angular module or Vue's app provides it. */
export async function tagUsersIn(workspace: Workspace): Promise<Map<string, TagUse[]>> {
  const { index } = workspace;
  const hasTemplates = index.graph.modules.some(({ id, packages }) =>
    id.endsWith(".vue") || packages.includes("@angular/core")
  );
  const scripts = hasTemplates ? await scriptsOf(workspace) : new Map<string, Script>();
  const angular = [...scripts].flatMap(([file, { classes = [] }]) =>
    classes.map(({ file: from, name, isDefault }) => ({ file, from, name: isDefault ? DEFAULT : name }))
  );
  return Map.groupBy([...angular, ...vueUses(scripts, workspace)], ({ from }) => from);
}
