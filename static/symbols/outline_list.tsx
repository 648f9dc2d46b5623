import type { JSX } from "preact";
import type { CodeSymbol } from "../../lib/protocol/symbols.ts";
import { useApp } from "../state/app.ts";
import { useAnswer } from "../state/use_answer.ts";
import { Awaited } from "../ui/awaited.tsx";
import { List } from "../ui/list.tsx";
import { PathRow } from "../ui/path_row.tsx";

export function SymbolIcon({ kind }: Pick<CodeSymbol, "kind">): JSX.Element {
  return <span class={`symbol-icon ${kind}`} title={kind} aria-hidden="true">{kind[0]}</span>;
}

export function OutlineList({ path }: { path: string }): JSX.Element {
  const { moves, nav } = useApp();
  const select = ({ name, line, endLine }: CodeSymbol): void =>
    moves.select({ kind: "symbol", path, name }, {
      source: nav.view.peek().source && { path, start: line, end: endLine },
    });
  return (
    <Awaited answer={useAnswer("outline", { path })}>
      {({ symbols, reexports }) => (
        <>
          {symbols.length + reexports.length === 0 && <p class="muted">It declares nothing.</p>}
          <List items={symbols} first={12}>
            {(symbol) => (
              <button
                type="button"
                class={`row ${symbol.name.includes(".") ? "member" : ""}`}
                onClick={() => select(symbol)}
              >
                <SymbolIcon kind={symbol.kind} />
                <code class="name">{symbol.name}</code>
                <span class="aside">{symbol.exported && !symbol.name.includes(".") && "export · "}{symbol.line}</span>
              </button>
            )}
          </List>
          <List items={[...Map.groupBy(reexports, ({ from }) => from)]}>
            {([from, names]) => (
              <PathRow path={from}>re-exports {names.length === 1 ? names[0].name : names.length}</PathRow>
            )}
          </List>
        </>
      )}
    </Awaited>
  );
}
