import type { EdgeKind } from "../../../protocol/graph.ts";
import { Lines } from "../../../text/lines.ts";
import type { Syntax } from "../../language.ts";
import { namedByLiterals, plainLoads, possibleLoads, STRING } from "./named_in_strings.ts";
import { statementsOf } from "./statements.ts";

export interface WrittenImport {
  /** As it is written, with any leading dots. */
  module: string;
  /** What `from module import` takes. */
  names?: string[];
  /** A `string` is a module's name that a framework is handed, as in Django's `include`. */
  form: "import" | "from" | "import_module" | "string";
  kind: EdgeKind;
  line: number;
  /** Set inside `try`, where the code expects that the module may be absent. */
  optional?: true;
}

export interface PythonSyntax extends Syntax {
  imports: WrittenImport[];
  /** Folders that it adds to `sys.path`, as far as their names are literals. */
  searchPaths: string[];
  /** It has nothing but comments and a docstring. */
  isBlank: boolean;
  declares: {
    /** It has a shebang or tests `__name__`. */
    isScript: boolean;
    /** It makes the object that a server runs. */
    makesApp: boolean;
    /** It imports modules whose names it computes or finds in a folder. */
    loadsByName: boolean;
    /** The literal starts of names that it imports, such as `plugins.` in `import_module("plugins." + name)`. */
    prefixes: string[];
    /** Strings that may name a module or something in one, as settings do. */
    dottedNames: string[];
    /** The names that its imports use as packages, sorted. */
    packages: string[];
  };
}

/** A block that changes what the imports in it mean. */
interface Block {
  indent: number;
  meaning: "types" | "runtime" | "function" | "try";
}

const NAME = String.raw`\p{ID_Continue}+`;
const IMPORT = /^import\s(.+)/s;
const FROM = /^from\b([\s.\p{ID_Continue}]+?)\bimport\b(.+)/su;
const LISTED = new RegExp(String.raw`^(\*|${NAME}(?:\s*\.\s*${NAME})*)(?:\s+as\s+${NAME})?$`, "u");
const HEADER = /^(?:if|elif|else|try|except|finally|with|for|while|def|async|class)\b/;
const AFTER_HEADER = /:[ \t]*((?:import|from)\s[^"':]*)$/;
const BLOCKS: [RegExp, Block["meaning"]][] = [
  [/^(?:el)?if[\s(]+(?:\w+\.)?(?:TYPE_CHECKING|MYPY)\b(?![\s)]*or\b)/, "types"],
  [/^if[\s(]+not\s+(?:\w+\.)?TYPE_CHECKING[\s)]*:/, "runtime"],
  [/^(?:async\s+)?def\s/, "function"],
  [/^(?:try|except)\b|^with\s[^:]*\bsuppress\(/, "try"],
];
const CHANGES_PATH = /^(?:sys\.path(?:\.insert|\.append|\.extend|\s*\+?=|\[)|site\.addsitedir)/;
const TESTS_NAME = /^if[\s(]+(?:__name__\s*==\s*["']__main__|["']__main__["']\s*==)/;
const MAKES_APP =
  /^\w+(?:\s*:\s*[\w.]+)?\s*=\s*(?:\w+\.)?(?:FastAPI|Flask|Starlette|Litestar|Quart|Sanic|Celery|create_app|get_[aw]sgi_application)\(/;

/** The names of `a, b as c` or `(a, b,)`. Nothing if it is no such list. */
function namesIn(list: string): string[] | undefined {
  const items = list.replace(/[()]/g, " ").split(",").map((item) => item.trim()).filter((item) => item !== "");
  const names = items.flatMap((item) => LISTED.exec(item)?.[1].replace(/\s/g, "") ?? []);
  return names.length > 0 && names.length === items.length ? names : undefined;
}

export type Named = Pick<WrittenImport, "module" | "names" | "form">;

/** What an import statement names. Nothing if it is broken. */
function namedByStatement(text: string): Named[] | undefined {
  const [, module, list] = FROM.exec(text) ?? [];
  if (!module) return namesIn(IMPORT.exec(text)?.[1] ?? "")?.map((module) => ({ module, form: "import" }));
  const names = namesIn(list);
  return names && [{ module: module.replace(/\s/g, ""), names, form: "from" }];
}

/** The folder names in an expression such as `join(dirname(__file__), "..", "lib")`. */
function folderIn(text: string): string {
  const parts = [...text.matchAll(STRING)].flatMap(([string]) => string.slice(1, -1).split(/[/\\]/));
  return parts.filter((part) => /^[\w-][\w.-]*$/.test(part)).join("/");
}

export function syntaxOf(source: string): PythonSyntax {
  const { statements, fault } = statementsOf(source);
  const [lines, plain] = [new Lines(source), plainLoads(source)];
  const declares: PythonSyntax["declares"] = {
    packages: [],
    isScript: source.startsWith("#!"),
    makesApp: false,
    ...possibleLoads(plain(source)),
  };
  const isBlank = !fault && statements.every(({ text }) => /^r?["']/.test(text));
  const syntax: PythonSyntax = { imports: [], searchPaths: [], isBlank, declares };
  if (fault) syntax.failure = `${fault.reason}, on line ${lines.numberAt(fault.position)}`;
  const assigned = new Map<string, string>();
  const blocks: Block[] = [];
  let lastLine = 0;
  for (const { text, start, indent } of statements) {
    const line = lines.numberAt(start);
    let closed: Block | undefined;
    while (line > lastLine && (blocks.at(-1)?.indent ?? -1) >= indent) closed = blocks.pop();
    lastLine = line;
    let body = text;
    if (HEADER.test(text)) {
      const isElseOfRuntime = closed?.meaning === "runtime" && closed.indent === indent && text.startsWith("else");
      const meaning = isElseOfRuntime ? "types" : BLOCKS.find(([pattern]) => pattern.test(text))?.[1];
      if (meaning) blocks.push({ indent, meaning });
      body = AFTER_HEADER.exec(text)?.[1] ?? text;
      declares.isScript ||= TESTS_NAME.test(text);
    } else if (CHANGES_PATH.test(text)) {
      const folders = [text, ...text.match(/\w+/g)?.flatMap((name) => assigned.get(name) ?? []) ?? []].map(folderIn);
      syntax.searchPaths.push(folders.reverse().filter((folder) => folder !== "").join("/"));
    } else if (indent === 0) {
      assigned.set(/^\w*/.exec(text)?.[0] ?? "", text);
      declares.makesApp ||= MAKES_APP.test(text);
    }
    const statement = /^(lazy\s+)?((?:import|from)\b.*)/s.exec(body);
    const named = statement ? namedByStatement(statement[2]) : namedByLiterals(plain(body));
    if (!named) syntax.failure ??= `the import on line ${line} is incomplete`;
    const isIn = (wanted: Block["meaning"]): boolean => blocks.some(({ meaning }) => meaning === wanted);
    for (const one of named ?? []) {
      const kind = isIn("types") ? "type" : isIn("function") || !statement || statement[1] ? "dynamic" : "runtime";
      syntax.imports.push({ ...one, kind, line, ...isIn("try") && { optional: true } });
    }
  }
  const packages = syntax.imports.flatMap(({ module, names }) => module.split(".").slice(0, names ? undefined : -1));
  declares.packages = [...new Set(packages)].filter((name) => name !== "").sort();
  return syntax;
}
