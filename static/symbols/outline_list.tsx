import type { JSX } from "preact";
import { symbolSubject } from "../../lib/protocol/subject.ts";
import type { CodeSymbol } from "../../lib/protocol/symbols.ts";
import { SymbolName } from "../routes/route_row.tsx";
import { useApp } from "../state/app.ts";
import { useAnswer } from "../state/use_answer.ts";
import { Awaited } from "../ui/awaited.tsx";
import { List } from "../ui/list.tsx";
import { PathRow } from "../ui/path_row.tsx";
import { Row } from "../ui/row.tsx";
import { Section } from "../ui/section.tsx";

export function SymbolIcon({ kind }: Pick<CodeSymbol, "kind">): JSX.Element {
  return <span class={`symbol-icon ${kind}`} title={kind} aria-hidden="true">{kind[0]}</span>;
}

function SymbolRows({ symbols }: { symbols: CodeSymbol[] }): JSX.Element {
  const { moves } = useApp();
  return (
    <List items={symbols} first={12}>
      {(symbol) => (
        <Row
          aside={`${symbol.exported && !symbol.name.includes(".") ? "export · " : ""}${symbol.line}`}
          onClick={() => moves.select(symbolSubject(symbol), moves.following(symbol))}
        >
          <SymbolIcon kind={symbol.kind} />
          <SymbolName file={symbol.file} name={symbol.name} />
        </Row>
      )}
    </List>
  );
}

export function OutlineList({ path }: { path: string }): JSX.Element {
  return (
    <Awaited answer={useAnswer("outline", { path })}>
      {({ symbols, reexports }) => {
        const { main = [], minor = [] } = Object.groupBy(symbols, ({ kind, local }) =>
          local || kind === "property" ? "minor" : "main");
        return (
          <>
            {symbols.length + reexports.length === 0 && <p class="muted">It declares nothing.</p>}
            <SymbolRows symbols={main} />
            <List items={[...Map.groupBy(reexports, ({ from }) => from)]}>
              {([from, names]) => (
                <PathRow path={from}>re-exports {names.length === 1 ? names[0].name : names.length}</PathRow>
              )}
            </List>
            <Section title="Properties and inner functions" count={minor.length} closed>
              <SymbolRows symbols={minor} />
            </Section>
          </>
        );
      }}
    </Awaited>
  );
}
