import type { Workspace } from "../languages/workspace.ts";
import type { Definition } from "../protocol/flow.ts";
import type { Place } from "../protocol/system.ts";
import { hasWord, Lines, splitLines } from "../text/lines.ts";
import { clip } from "../text/words.ts";
import { idOf } from "./lookup.ts";
import type { Readers } from "./readers.ts";
import { type CodeSymbol, lastName } from "../protocol/symbols.ts";

const MOST_SIGNATURE_LINES = 12;
const LONGEST_DOC = 1000;
const COMMENT_MARK = /^\s*(\/\/+|\/\*+|\*+\/?|#) ?|\s*\*+\/\s*$/g;

/** A declaration's lines up to where its parentheses close. */
function signatureLines(lines: string[], start: number): string[] {
  const head = lines.slice(start, start + MOST_SIGNATURE_LINES);
  let depth = 0;
  const last = head.findIndex((line) => {
    depth += line.split("(").length - line.split(")").length;
    return (depth <= 0 && !/^\s*@/.test(line)) || /=>\s*\{\s*$/.test(line);
  });
  return head.slice(0, Math.max(last, 0) + 1);
}

/** The comment right above a declaration, or else a docstring right below its signature. */
function docOf(lines: string[], start: number, body: number): string {
  const above = lines.slice(
    lines.slice(0, start).findLastIndex((line) => !/^\s*(\/\/|\/?\*|#(\s|$))/.test(line)) + 1,
    start,
  );
  if (above.length > 0) return above.map((line) => line.replace(COMMENT_MARK, "")).join("\n").trim();
  const docstring = /^\s*r?("""|''')([^]*?)\1/.exec(lines.slice(body, body + 200).join("\n"));
  return docstring?.[2].replace(/^[ \t]+/gm, "").trim() ?? "";
}

function wordAt(text: string, position: number): string {
  const before = /[\p{ID_Continue}$#]*$/u.exec(text.slice(Math.max(0, position - 200), position))?.[0];
  return `${before}${/^[\p{ID_Continue}$#]*/u.exec(text.slice(position, position + 200))?.[0]}`;
}

/** The symbol that a line declares under a name. Where the line lacks that name, an import has renamed it. */
function declaredAt(symbols: CodeSymbol[], line: number, text: string, word: string): CodeSymbol | undefined {
  const has = (name: string): boolean => hasWord(text, name);
  return symbols.filter((symbol) => symbol.line <= line && symbol.endLine >= line)
    .find(({ name }) => has(word) ? lastName(name) === word : has(lastName(name)));
}

/** The declaration of the name that covers a column, which counts from 0. Nothing if it is not in the repo. */
export async function definitionAt(
  { file, line }: Place,
  column: number,
  workspace: Workspace,
  readers: Readers,
): Promise<Definition | undefined> {
  const [reader, { text }] = await Promise.all([readers.of(file), workspace.source(file)]);
  const starts = new Lines(text);
  const position = starts.startOf(line) + column;
  // A page may still show a version of the file that had more lines, or longer ones.
  if (starts.numberAt(position) !== line) return undefined;
  const found = await reader.definition?.(file, position, workspace);
  if (!found) return undefined;
  const [home, { symbols }] = await Promise.all([workspace.source(found.file), readers.summary(workspace, found.file)]);
  const lines = splitLines(home.text);
  const symbol = declaredAt(symbols, found.line, lines[found.line - 1] ?? "", wordAt(text, position));
  const start = (symbol?.line ?? found.line) - 1;
  const signature = signatureLines(lines, start);
  const indent = /^\s*/.exec(signature[0])?.[0] ?? "";
  const doc = clip(docOf(lines, start, start + signature.length), LONGEST_DOC);
  return {
    file: found.file,
    line: found.line,
    ...symbol && { symbol: idOf(symbol) },
    signature: clip(signature.map((one) => one.replace(indent, "")).join("\n").replace(/\s*[{:]\s*$/, ""), LONGEST_DOC),
    ...doc && { doc },
  };
}
