import { CssSelector, SelectorMatcher } from "@angular/compiler";
import { isWithin, parentOf } from "../../../protocol/paths.ts";
import { messageOf } from "../../../text/words.ts";
import type { Workspace } from "../../workspace.ts";
import { HELPERS, type TemplateScope, writeTemplate } from "./angular.ts";
import type { AngularClass, Template } from "./angular_classes.ts";
import { Generated } from "./generated.ts";
import type { Markup } from "./mod.ts";

/** Writes the code for Angular's templates, which needs to know every component, directive and pipe of the repo. */
export class AngularTemplates {
  readonly #selectors = new SelectorMatcher<AngularClass>();
  readonly #pipes: Map<string | undefined, AngularClass[]>;

  /** `pathOf` gives the specifier by which generated code can import a file. */
  constructor(classes: AngularClass[], private workspace: Workspace, private pathOf: (file: string) => string) {
    this.#pipes = Map.groupBy(classes, ({ pipe }) => pipe);
    for (const found of classes) {
      try {
        if (found.selector) this.#selectors.addSelectables(CssSelector.parse(found.selector), found);
      } catch {
        // A selector that Angular refuses matches nothing.
      }
    }
  }

  /** `templates` are those that are in the file, or are all of it. */
  markupOf(file: string, source: string, templates: [AngularClass, Template][]): Markup {
    const generated = new Generated(source).write(`\n;${HELPERS}`);
    const imported = new Map<AngularClass, string>();
    const nameOf = (found: AngularClass): string =>
      found.file === file ? found.name : imported.getOrInsert(found, `$Class${imported.size}`);
    for (const [owner, template] of templates) {
      const scope: TemplateScope = {
        nameOf,
        pipe: (name) => this.#nearest(this.#pipes.get(name) ?? [], owner),
        directivesOn: (element) => template === owner.host ? [] : this.#directivesOn(element, owner),
      };
      generated.write(`void function (this: ${nameOf(owner)}) {`);
      try {
        writeTemplate(generated, template, scope);
      } catch (error) {
        return { markupFailure: messageOf(error).split("\n")[0] };
      }
      generated.write("};\n");
    }
    for (const [{ file, name, isDefault }, as] of imported) {
      generated.write(`import ${isDefault ? as : `{ ${name} as ${as} }`} from ${JSON.stringify(this.pathOf(file))};\n`);
    }
    return { generated, classes: [...imported.keys()] };
  }

  #directivesOn(element: CssSelector, owner: AngularClass): AngularClass[] {
    const matches = new Set<AngularClass>();
    this.#selectors.match(element, (_, found) => matches.add(found));
    const bySelector = Map.groupBy(matches, ({ selector }) => selector);
    return [...bySelector.values()].flatMap((rivals) => this.#nearest(rivals, owner) ?? []);
  }

  /** Each app of a repo may have its own `app-header`. The one that a component imports wins, then the closest. */
  #nearest(rivals: AngularClass[], { file }: AngularClass): AngularClass | undefined {
    if (rivals.length < 2) return rivals.at(0);
    const imports = this.workspace.index.imports(file).map(({ to }) => to);
    let found = rivals.find((rival) => rival.file === file) ?? rivals.find((rival) => imports.includes(rival.file));
    for (let folder = parentOf(file); !found; folder = parentOf(folder)) {
      found = rivals.find((rival) => isWithin(rival.file, folder));
    }
    return found;
  }
}
