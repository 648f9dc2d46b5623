import { dirname } from "node:path/posix";
import type { ModuleResolutionEntry } from "tsnative/async";
import { isWithin, parentOf } from "../../../protocol/paths.ts";
import type { Workspace } from "../../workspace.ts";
import { installFolders, type Script, slashed, virtualPath } from "./names.ts";
import { isAmbient } from "../file_kinds.ts";
import { STAND_INS, standInTypes } from "./libraries.ts";
import { scriptsOf } from "./scripts.ts";
import type { Import } from "../../language.ts";

/** All that the compiler is given. */
export interface Inputs {
  /** By module id. */
  scripts: Map<string, Script>;
  paths: Map<string, string>;
  /** By virtual path. */
  texts: Map<string, string>;
  resolutions: ModuleResolutionEntry[];
  /** The only folders on disk that it can see, apart from its own library. */
  mounts: string[];
}

/** A respelled specifier starts with a character of Unicode's private area, in one block of it for each variant. */
const PRIVATE_AREA = { start: 0xE000, end: 0xF900 };
const BLOCK = 0x80;

/**
 * The compiler takes one resolution for each folder and specifier, and lets a `declare module "name"` anywhere beat it.
 * Where either would mislead it, the specifier is respelled at the same length, differently for each file that it means.
 */
function respelled(specifier: string, variant: number): string {
  const first = specifier.charCodeAt(0);
  return first < BLOCK
    ? String.fromCharCode(PRIVATE_AREA.start + variant * BLOCK + first) + specifier.slice(1)
    : specifier;
}

export function originalSpelling(specifier: string): string {
  const first = specifier.charCodeAt(0);
  const isRespelled = first >= PRIVATE_AREA.start && first < PRIVATE_AREA.end;
  return isRespelled ? String.fromCharCode(first % BLOCK) + specifier.slice(1) : specifier;
}

/** `after` is a pattern for the words that may stand before the specifier. */
function respell(text: string, specifier: string, spelling: string, after: string): string {
  if (!text.includes(specifier)) return text;
  const before = String.raw`\b(?:${after})(?:[\s(]|/\*[^*]*\*/)*["'\`]`;
  return text.replace(
    new RegExp(`${RegExp.escape(specifier)}(?=["'\`])(?<=${before}.{${specifier.length}})`, "g"),
    () => spelling,
  );
}

function mountsOf({ root, index }: Workspace): string[] {
  return installFolders(root, index.graph.workspace.map(({ folder }) => folder))
    .filter((mount) => !isWithin(slashed(root), mount));
}

/** With such a query a bundler gives a worker, a text or an address, and none of the file's exports. */
const NOT_AS_MODULE = /[?&](worker|sharedworker|raw|url)(&|$)/;

/** Each specifier with its file. Where one means a declaration file for types and a script for values, the script wins. */
export function resolutionsOf(imports: Import[]): Map<string, string> {
  return new Map(
    imports.toSorted((a, b) => Number(b.kind === "type") - Number(a.kind === "type"))
      .flatMap(({ specifier, form, target }) =>
        target.type === "file" && form !== "glob" && !NOT_AS_MODULE.test(specifier) ? [[specifier, target.path]] : []
      ),
  );
}

/** A specifier in a file, and the module that it leads to, if it leads to one. */
interface Meaning {
  specifier: string;
  target?: string;
  /** The words that it stands after. A `require` may lead elsewhere than an `import` in the same file. */
  after: string;
}

function meaningsOf(imports: Import[]): Meaning[] {
  const { required = [], imported = [] } = Object.groupBy(
    imports,
    ({ form }) => form === "require" || form === "import-equals" ? "required" : "imported",
  );
  const meanings = (some: Import[], after: string): Meaning[] => {
    const targets = resolutionsOf(some);
    return [...new Set(some.map(({ specifier }) => specifier))]
      .map((specifier) => ({ specifier, target: targets.get(specifier), after }));
  };
  return [...meanings(required, "require"), ...meanings(imported, "from|import|module")];
}

/** `shadowed` are the names that some `declare module` takes. With `roots`, only they and what they import count. */
export async function inputsOf(workspace: Workspace, shadowed: ReadonlySet<string>, roots?: string[]): Promise<Inputs> {
  const scripts = await scriptsOf(workspace, roots && workspace.index.dependenciesOf(roots));
  const paths = new Map([...scripts].map(([file, script]) => [file, virtualPath(workspace.root, file, script)]));
  const meanings = new Map([...scripts.keys()].map((file) => [file, meaningsOf(workspace.importsOf(file))]));
  const packages = new Set(workspace.index.graph.workspace.map(({ name }) => name));
  /** For each folder and specifier, all that it means there. */
  const targetsOf = new Map<string, Set<string | undefined>>();
  for (const [file, all] of meanings) {
    for (const { specifier, target } of all) {
      targetsOf.getOrInsert(`${specifier}\0${parentOf(file)}`, new Set()).add(target);
      // Here the name means a published version, so it cannot stand for the repo's package everywhere.
      if (!target) packages.delete(specifier);
    }
  }
  const texts = new Map<string, string>();
  const resolutions = new Map<string, ModuleResolutionEntry>();
  for (const [file, script] of scripts) {
    const path = virtualPath(workspace.root, file, script);
    const containingDirectory = dirname(path);
    let text = script.code.text;
    // Only in a declaration file without imports or exports does `declare module` replace a module. Elsewhere it adds to it.
    const replaces = shadowed.size > 0 && isAmbient(file, text);
    for (const { specifier, target, after } of meanings.get(file) ?? []) {
      const resolvedFileName = target && paths.get(target);
      if (!resolvedFileName) continue;
      const rivals = [...targetsOf.get(`${specifier}\0${parentOf(file)}`) ?? []];
      const variant = rivals.length > 1 ? 1 + rivals.indexOf(target) : 0;
      const moduleName = variant > 0 || shadowed.has(specifier) ? respelled(specifier, variant) : specifier;
      if (moduleName !== specifier && !(replaces && shadowed.has(specifier))) {
        text = respell(text, specifier, moduleName, after);
      }
      const result = { resolvedFileName };
      resolutions.set(`${moduleName}\0${containingDirectory}`, { moduleName, containingDirectory, result });
      // A `declare module` that adds to a workspace package is no import, so the graph has no resolution for it.
      if (packages.has(specifier)) resolutions.set(moduleName, { moduleName, result });
    }
    for (const name of replaces ? [] : shadowed) {
      if (packages.has(name)) text = respell(text, name, respelled(name, 0), "module");
    }
    texts.set(path, text);
  }
  const mounts = mountsOf(workspace);
  if (!roots) texts.set(virtualPath(workspace.root, STAND_INS, {}), standInTypes(workspace, scripts, mounts));
  return { scripts, paths, texts, resolutions: [...resolutions.values()], mounts };
}
