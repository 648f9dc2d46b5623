import type { Named, PythonSyntax } from "./syntax.ts";

const IMPORT_MODULE =
  /\b(?:import_module|__import__)\(\s*(?:name\s*=\s*)?["']([\w.]+)["']\s*(?:\)|,\s*(?:package\s*=\s*)?(?:["']([\w.]+)["'])?)/g;
const NAMED_IN_STRING =
  /(?:\binclude\([\s(]*|^ROOT_URLCONF\s*=\s*|DJANGO_SETTINGS_MODULE["'][\s,\]=]*|\buvicorn\.run\(\s*)["'](\w[\w.]*)[:"']/g;
export const STRING = /"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?/g;
const LOADS_BY_NAME =
  /\b(?:(?:import_module|__import__)\(\s*[^\s"']|iter_modules|walk_packages|spec_from_file_location)/;
const NAME_PREFIX = /\b(?:import_module|__import__)\(\s*f?["']([\w.]*\.\w*)(?:[{%]|["']\s*\+)/g;
const DOTTED_NAME = /["']([a-z_]\w*(?:\.\w+)+)[:"']/g;
const LOADER_ALIAS = /\bimport_module\s+as\s+(\w+)/;
const OWN_PACKAGE =
  /\b(import_module\(\s*)(?:(f["'])\{__(?:package|name)__\}|__(?:package|name)__\s*\+\s*(f?["']))(?=\.)/g;
const CONSTANT = /^([A-Z_][A-Z\d_]*)(?:\s*:\s*\w+)?\s*=\s*(["'][\w.]+["'])[ \t]*(?:#.*)?$/gm;

/** Makes a function that rewrites a file's other spellings of `import_module("literal")` as that one. */
export function plainLoads(source: string): (text: string) => string {
  if (!source.includes("import_module")) return (text) => text;
  const alias = LOADER_ALIAS.exec(source)?.[1];
  const constants = new Map(source.matchAll(CONSTANT).map(([, name, value]) => [name, value]));
  return (text) =>
    (alias ? text.replace(new RegExp(String.raw`(?<![\w.])${alias}\(`, "g"), "import_module(") : text)
      .replace(OWN_PACKAGE, "$1$2$3")
      .replace(
        /\b(import_module\(\s*)(?:f(?=["'][\w.]+["'])|(\w+)(?=\s*[,)]))/g,
        (whole, call: string, name?: string) =>
          name === undefined ? call : constants.has(name) ? call + constants.get(name) : whole,
      );
}

/** What a file's strings say of the modules that it may load, where they name none for sure. */
export function possibleLoads(
  text: string,
): Pick<PythonSyntax["declares"], "loadsByName" | "prefixes" | "dottedNames"> {
  return {
    loadsByName: LOADS_BY_NAME.test(text),
    prefixes: [...text.matchAll(NAME_PREFIX)].map(([, prefix]) => prefix),
    dottedNames: [...new Set(text.matchAll(DOTTED_NAME).map(([, name]) => name))],
  };
}

/** The modules that an expression names in a literal. */
export function namedByLiterals(text: string): Named[] {
  if (!/import_|include\(|URLCONF|SETTINGS_MODULE|uvicorn/.test(text)) return [];
  // Code that is quoted inside a longer string does not run.
  const code = text.replace(STRING, (string) => /^.[\w.:]*.$/.test(string) ? string : '""');
  const loaded = [...code.matchAll(IMPORT_MODULE)].map(([, name, parent]): Named => {
    const dots = name.length - name.replace(/^\.+/, "").length;
    const parts = parent?.split(".");
    const module = parts && dots > 0 ? [...parts.slice(0, parts.length - dots + 1), name.slice(dots)].join(".") : name;
    return { module, form: "import_module" };
  });
  return [...loaded, ...[...code.matchAll(NAMED_IN_STRING)].map(([, module]): Named => ({ module, form: "string" }))];
}
