import { FileCode, FileText, Folder, TextSearch } from "lucide-preact";
import type { JSX } from "preact";
import { isSourceCode } from "../../lib/protocol/graph.ts";
import { ROOT } from "../../lib/protocol/paths.ts";
import { codeOf, routeSubject } from "../../lib/protocol/routes.ts";
import { pathSubject, subjectLabel, symbolSubject } from "../../lib/protocol/subject.ts";
import type { DocMatch } from "../../lib/protocol/docs.ts";
import type { Panel } from "../../lib/protocol/panel.ts";
import { matchSummary, type TextMatch, type TextMatches } from "../../lib/protocol/search.ts";
import type { CodeSymbol } from "../../lib/protocol/symbols.ts";
import { type Route, routeName } from "../../lib/protocol/system.ts";
import { RouteName, SymbolName } from "../routes/route_row.tsx";
import { DocIcon, docSource, folderText } from "../notes/docs.tsx";
import { type App, useApp } from "../state/app.ts";
import { SymbolIcon } from "../symbols/outline_list.tsx";
import { Marked } from "../text/marked.tsx";
import { PathName, shortName } from "../ui/path_row.tsx";
import type { Query } from "./query.ts";
import { type Candidate, closeness } from "./ranking.ts";

/** A file unless it says otherwise. */
export interface Result extends Candidate {
  isFolder?: boolean;
  panel?: Panel;
  route?: Route;
  doc?: DocMatch;
  symbol?: CodeSymbol;
  lines?: Query["lines"];
  /** For the row that lists all matches of the text, or with `match` for one of them. */
  inText?: TextMatches;
  match?: TextMatch & { file: string };
}

/** What the page can find by itself. Symbols come from the server. */
export function candidatesOf({ graph, panels, system }: App): Result[] {
  const index = graph.index.value;
  const folders = index?.folders().filter((folder) => folder !== ROOT) ?? [];
  return [
    ...(index?.graph.modules ?? []).map((module) => ({ text: module.id, minor: !isSourceCode(module) })),
    ...folders.map((text) => ({ text, minor: false, isFolder: true })),
    ...panels.all.value.map((panel) => ({ text: panel.title, minor: false, panel })),
    // A file or folder of the same name comes first.
    ...system.routes.value.map((route) => ({ text: routeName(route), minor: true, route })),
  ];
}

/** A symbol comes after a file of the same name. Its class's name counts only if the query has a dot. */
export function rankSymbol(symbol: CodeSymbol, query: string): [Result, number] {
  const { name } = symbol;
  const names = [name.slice(name.indexOf(".") + 1), ...query.includes(".") ? [name] : []];
  const rank = Math.min(...names.map((text) => closeness(text.toLowerCase(), query.toLowerCase())));
  return [{ text: name, minor: false, symbol }, Math.max(2.5, rank + 0.5)];
}

/** A document comes after the files and symbols that are named like the query. */
export function rankDoc(doc: DocMatch): [Result, number] {
  return [{ text: doc.title, minor: false, doc }, doc.heading ? 4.6 : 3.6];
}

/** The row for all matches of a text, and the first few of them. */
export function textRows(inText: TextMatches | undefined, most: number): Result[] {
  if (!inText?.files.length) return [];
  const matches = inText.files.slice(0, most).flatMap(({ file, matches }) =>
    matches.map((match) => ({ file, ...match }))
  );
  return [undefined, ...matches.slice(0, most)].map((match) => ({ text: inText.query, minor: false, inText, match }));
}

export function goTo({ moves, nav, graph, system }: App, result: Result): Promise<void> | void {
  const { text: path, panel, route, doc, symbol, lines, inText, match } = result;
  if (inText) return moves.searchText(inText.query, match && { path: match.file, start: match.line });
  if (doc) return nav.go({ source: docSource(doc.path, doc.heading?.line) });
  if (route) {
    // The filter of the Routes view could hide it.
    system.filter.value = "";
    return moves.reveal(routeSubject(route), moves.following(codeOf(route)));
  }
  if (panel) return panel.steps?.length ? moves.goToStep(panel, 0) : moves.reveal(panel.subject);
  if (symbol) return moves.reveal(symbolSubject(symbol), moves.following(symbol));
  if (!lines) return moves.reveal(pathSubject(path));
  const last = graph.index.peek()?.module(path)?.lines || Infinity;
  const source = { path, start: Math.min(lines.start, last), end: Math.min(lines.end, last) };
  return moves.reveal({ kind: "lines", ...source }, { source });
}

export function ResultRow({ result }: { result: Result }): JSX.Element {
  const app = useApp();
  const { text, isFolder, panel, route, doc, symbol, lines, inText, match } = result;
  if (match) {
    return (
      <>
        <code class="name match">
          <Marked line={match.snippet} text={match.matched} />
        </code>
        <span class="aside" title={match.file}>
          <span class="name">{shortName(app, match.file)}</span>:{match.line}
        </span>
      </>
    );
  }
  if (inText) {
    return (
      <>
        <TextSearch size={14} />
        <span class="name">Find “{text}” in the text</span>
        <span class="aside">{matchSummary(inText)}</span>
      </>
    );
  }
  if (route) {
    return (
      <>
        <RouteName name={text} />
        <span class="aside">route</span>
      </>
    );
  }
  if (doc) {
    return (
      <>
        <DocIcon doc={doc} />
        <span class="name">{text}</span>
        <span class="excerpt-text">{doc.heading?.text}</span>
        <span class="aside">{folderText(doc)}</span>
      </>
    );
  }
  if (symbol) {
    return (
      <>
        <SymbolIcon kind={symbol.kind} />
        <SymbolName file={symbol.file} name={text} />
        <span class="aside">
          <PathName path={symbol.file} />
        </span>
      </>
    );
  }
  if (panel) {
    return (
      <>
        <FileText size={14} />
        <span class="name">{text}</span>
        <span class="aside">panel on {subjectLabel(panel.subject)}</span>
      </>
    );
  }
  return (
    <>
      {isFolder ? <Folder size={14} /> : <FileCode size={14} />}
      <PathName path={text} />
      {lines && <span class="aside">line {lines.start}</span>}
    </>
  );
}
