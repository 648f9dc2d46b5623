import { pascalCase } from "scule";
import { DEFAULT } from "../language.ts";
import type { Workspace } from "../workspace.ts";
import { scriptOf, scriptsOf } from "./compiler/scripts.ts";
import { withoutComments } from "./extract/value_uses.ts";
import { RENDER } from "./markup/generated.ts";
import { hasWord } from "../../text/lines.ts";

/** `app.component("price-tag", PriceTag)`, or the same with a component that is loaded on demand. */
const REGISTRATION =
  /\.component\(\s*["']([\w-]+)["']\s*,\s*(?:([\w$]+)\s*\)|[^"'`;]{0,80}\bimport\(\s*["']([^"'\n]+))/g;
const TAG = /<([\w-]+)/g;
const RENDERED = new RegExp(String.raw`${RegExp.escape(RENDER)}\(([\w$]+)\)`, "g");

/** A template's use of a component, directive or pipe that `from` exports as `name`. */
export interface TagUse {
  file: string;
  from: string;
  name: string;
}

function isVue(file: string): boolean {
  return file.endsWith(".vue");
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

/** The uses of the tags that scripts register. Only the templates that may have one are parsed. */
async function vueUses(workspace: Workspace): Promise<TagUse[]> {
  const files = workspace.filesOf("javascript");
  if (!files.some(isVue)) return [];
  const sources = [...await workspace.sources(files)];
  const registered = Map.groupBy(
    sources.flatMap(([file, { text }]) => registeredIn(file, text, workspace)),
    ([tag]) => tag,
  );
  const mayHaveTag = (text: string): boolean => text.matchAll(TAG).some(([, tag]) => registered.has(pascalCase(tag)));
  const uses: TagUse[] = [];
  for (const [file, source] of registered.size > 0 ? sources : []) {
    if (!isVue(file) || !mayHaveTag(source.text)) continue;
    const { generated, embedded } = await scriptOf(file, source);
    for (const tag of new Set(generated?.text.matchAll(RENDERED).map(([, tag]) => tag))) {
      if (hasWord(embedded?.text ?? "", tag)) continue;
      for (const [, from] of registered.get(tag) ?? []) uses.push({ file, from, name: DEFAULT });
    }
  }
  return uses;
}

async function angularUses(workspace: Workspace): Promise<TagUse[]> {
  if (!workspace.index.graph.modules.some(({ packages }) => packages.includes("@angular/core"))) return [];
  return [...await scriptsOf(workspace)].flatMap(([file, { classes = [] }]) =>
    classes.map(({ file: from, name, isDefault }) => ({ file, from, name: isDefault ? DEFAULT : name }))
  );
}

/** For each file, the templates that use it with no import, because an Angular module or Vue's app provides it. */
export async function tagUsersIn(workspace: Workspace): Promise<Map<string, TagUse[]>> {
  return Map.groupBy([...await angularUses(workspace), ...await vueUses(workspace)], ({ from }) => from);
}
