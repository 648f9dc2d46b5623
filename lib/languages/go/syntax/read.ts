import { hashOf } from "../../../repo/mod.ts";
import { child, type Node } from "../../syntax_tree.ts";
import type { Parse } from "../../tree_sitter.ts";
import { Builder } from "./builder.ts";
import type { GoFile, ImportSpec } from "./file.ts";
import { Statements } from "./statements.ts";
import { parseTree } from "./tree.ts";

function importsIn(node: Node, file: Builder): ImportSpec[] {
  if (node.type !== "import_spec") return node.children.flatMap((inner) => importsIn(inner, file));
  const [alias, path] = [child(node, "name"), child(node, "path")];
  if (!path) return [];
  const line = file.lines.numberAt(path.start);
  return [{ path: file.textOf(path).slice(1, -1), ...alias && { alias: file.textOf(alias) }, line }];
}

/** A directive stands above a variable. One that is inside a declaration is the text of a string. */
function embedsIn(nodes: Node[], file: Builder): NonNullable<GoFile["embeds"]> {
  if (!file.text.includes("//go:embed")) return [];
  return nodes.flatMap((node, at) => {
    if (node.type !== "var_declaration") return [];
    const from = nodes[at - 1]?.end ?? 0;
    return [...file.text.slice(from, node.end).matchAll(/^[ \t]*\/\/go:embed[ \t](.*)/gm)].flatMap((directive) =>
      [...directive[1].matchAll(/"([^"]*)"|`([^`]*)`|\S+/g)].map(([bare, quoted, raw]) => ({
        pattern: quoted ?? raw ?? bare,
        line: file.lines.numberAt(from + directive.index),
      }))
    );
  });
}

/** The newer form of a build constraint, also for the `// +build a,b c` lines of Go 1.16 and before. */
function constraintIn(header: string): string | undefined {
  const old = [...header.matchAll(/^\/\/ ?\+build[ \t](.*)/gm)]
    .map(([, options]) => `(${options.trim().replace(/\s+/g, "||").replaceAll(",", "&&")})`);
  return /^\/\/go:build[ \t](.*)/m.exec(header)?.[1].trim() ?? (old.join("&&") || undefined);
}

function declaresOf(nodes: Node[], file: Builder, state: string): GoFile["declares"] {
  const [signatures, rest]: string[][] = [[], [state]];
  for (const node of nodes) {
    const [name, text] = [child(node, "name"), file.text.slice(node.start, child(node, "body")?.start ?? node.end)];
    if (name) signatures.push(`${file.textOf(name)} ${text.replaceAll("\n", ";")}`);
    else rest.push(text);
  }
  return { signatures: signatures.join("\n"), rest: hashOf(rest.join("\n")) };
}

/** Where the local variable or parameter that is used at a position is declared. */
export function localDeclarationAt(text: string, position: number, parse: Parse): number | undefined {
  let found: number | undefined;
  const file = new Builder(text, ({ start, end }, declaredAt) => {
    if (start <= position && position < end) found = declaredAt;
  });
  const holder = parseTree(text, parse).nodes.find(({ start, end }) => start <= position && position < end);
  if (holder) new Statements(file).topLevel(holder);
  return found;
}

/** Reads one Go file. What stands around a syntax error still counts. */
export function readGoFile(text: string, parse: Parse): GoFile {
  const { nodes, errorLine } = parseTree(text, parse);
  const file = new Builder(text);
  const statements = new Statements(file);
  const clause = nodes.find(({ type }) => type === "package_clause");
  const imports = nodes.filter(({ type }) => type === "import_declaration").flatMap((node) => importsIn(node, file));
  let failure = errorLine ? `there is a syntax error on line ${errorLine}` : clause ? "" : "it has no package clause";
  try {
    for (const node of nodes) if (node !== clause && node.type !== "import_declaration") statements.topLevel(node);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    failure = "its code is nested too deeply";
  }
  const header = text.slice(0, clause?.start ?? 0);
  const [constraint, embeds] = [constraintIn(header), embedsIn(nodes, file)];
  // A slice of a string keeps all of it in memory, and a clone does not.
  return structuredClone({
    package: clause?.children[0] ? file.textOf(clause.children[0]) : "",
    imports,
    json: {
      declarations: JSON.stringify(file.declarations),
      terms: JSON.stringify(file.terms),
      uses: `[${file.uses.join()}]`,
    },
    declares: declaresOf(nodes, file, `${constraint} ${failure !== ""}`),
    ...constraint && { constraint },
    ...embeds.length > 0 && { embeds },
    .../^\/\/ Code generated .* DO NOT EDIT\.\s*$/m.test(header) && { generated: true },
    ...failure && { failure, errorLine },
  });
}
