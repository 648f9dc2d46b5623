import { DEFAULT, type Import } from "../../language.ts";
import type { SourceFile, Workspace } from "../../workspace.ts";
import { embeddedScript, hasMarkup, withoutAutoImports } from "../embedded.ts";
import { isFlow, isPage } from "../file_kinds.ts";
import { type AngularClass, angularClassesIn, type Template } from "../markup/angular_classes.ts";
import { Generated, RENDER } from "../markup/generated.ts";
import { type Markup, markupOf } from "../markup/mod.ts";
import { type Script, virtualPath } from "./names.ts";
import { once } from "../../../async/serial.ts";

const alone = new WeakMap<SourceFile, Promise<Script>>();
const angularClasses = new WeakMap<SourceFile, AngularClass[]>();
/** `key` stands for all that the script depends on in other files. */
const withTemplates = new WeakMap<SourceFile, { key: string; script: Script }>();

const loadFlow = once(() => import("../flow.ts"));

function withMarkup(script: Script, own: string, markup: Markup): Script {
  return { ...script, ...markup, code: { text: own + (markup.generated?.text ?? "") } };
}

/** What the compiler is to read of a file, as far as the file alone tells. */
export function scriptOf(file: string, source: SourceFile): Promise<Script> {
  return alone.getOrInsertComputed(source, async () => {
    const { text } = source;
    if (!hasMarkup(file)) {
      return {
        ...source,
        code: isFlow(file, text) ? { text: (await loadFlow()).withoutFlow(text) } : source,
      };
    }
    const embedded = embeddedScript(file, text);
    return withMarkup(
      { ...source, embedded: { ...embedded, markup: undefined }, code: source },
      embedded.text,
      await markupOf(file, text, embedded),
    );
  });
}

/** A tag may have the name of a type or a function, so its import gets one with a full-width first letter. */
function bindingOfTag(tag: string): string {
  return tag.replace(/^[A-Z]/, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xFEE0));
}

/** Writes out the imports that a framework adds. No position moves. */
function withImplicitImports(script: Script, imports: Import[]): Script {
  if (!imports.some(({ implicit }) => implicit)) return script;
  let code = withoutAutoImports(script.code.text);
  const statements = new Set<string>();
  for (const { specifier, form, implicit } of imports) {
    if (!implicit) continue;
    const as = form === "auto-component" ? bindingOfTag(implicit.as) : implicit.as;
    code = code.replaceAll(`${RENDER}(${implicit.as})`, () => `${RENDER}(${as})`);
    statements.add(
      `\n;import ${implicit.name === DEFAULT ? as : `{ ${implicit.name} as ${as} }`} from ${
        JSON.stringify(specifier)
      };`,
    );
  }
  const generated = script.generated ?? new Generated(script.text);
  return { ...script, generated, code: { text: code + [...statements].join("") } };
}

async function addAngularTemplates(
  scripts: Map<string, Script>,
  sources: Map<string, SourceFile>,
  workspace: Workspace,
): Promise<void> {
  const classes = [...sources].filter(([file]) => file.endsWith(".ts")).flatMap(([file, source]) =>
    angularClasses.getOrInsertComputed(source, () => angularClassesIn(file, source.text))
  );
  if (classes.length === 0) return;
  const { AngularTemplates } = await import("../markup/angular_templates.ts");
  const templates = new AngularTemplates(classes, workspace, (file) => virtualPath(workspace.root, file, {}));
  const key = JSON.stringify(classes.map((found) => ({ ...found, template: undefined, host: undefined })));
  const byFile = new Map<string, [AngularClass, Template][]>();
  for (const owner of classes) {
    const [page] = workspace.targetsOf(owner.file, owner.templateUrl ?? "");
    if (page) byFile.getOrInsert(page, []).push([owner, { start: 0, text: sources.get(page)?.text ?? "" }]);
    for (const inline of [owner.template, owner.host]) {
      if (inline) byFile.getOrInsert(owner.file, []).push([owner, inline]);
    }
  }
  for (const [file, own] of byFile) {
    const [source, script] = [sources.get(file), scripts.get(file)];
    if (!source || !script) continue;
    let known = withTemplates.get(source);
    if (known?.key !== key) {
      const markup = { generated: undefined, ...templates.markupOf(file, source.text, own) };
      known = { key, script: withMarkup(script, script.embedded?.text ?? source.text, markup) };
      withTemplates.set(source, known);
    }
    scripts.set(file, known.script);
  }
}

/** Every script of the repo, and every page that may hold one, as its framework would build it. */
export async function scriptsOf(workspace: Workspace, only?: ReadonlySet<string>): Promise<Map<string, Script>> {
  const pages = workspace.index.graph.modules.filter(({ id, role, lines }) =>
    isPage(id) && lines > 0 && role !== "generated"
  );
  const files = [...workspace.filesOf("javascript"), ...pages.map(({ id }) => id)];
  const sources = await workspace.sources(files.filter((file) => only?.has(file) ?? true));
  const scripts = new Map<string, Script>();
  for (const [file, source] of sources) {
    scripts.set(file, withImplicitImports(await scriptOf(file, source), workspace.importsOf(file)));
  }
  await addAngularTemplates(scripts, sources, workspace);
  return scripts;
}
