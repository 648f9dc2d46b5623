import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { routeName } from "../../lib/protocol/system.ts";
import { RouteName } from "../routes/route_row.tsx";
import { ResultRow } from "../search/results.tsx";
import { useApp } from "../state/app.ts";
import { useAnswer } from "../state/use_answer.ts";
import { Row } from "../ui/row.tsx";

const MOST_OFFERED = 8;

/** Finds a symbol or a route by name, as the other end of a trace. Enter takes the first match. */
export function EndPicker({ onPick }: { onPick(end: string): void }): JSX.Element {
  const { system } = useApp();
  const [typed, setTyped] = useState("");
  const [isEntered, setEntered] = useState(false);
  const query = typed.trim();
  const found = useAnswer("searchSymbols", query ? { query } : undefined);
  const routes = system.routes.value
    .filter((route) => query && routeName(route).toLowerCase().includes(query.toLowerCase()))
    .sort((a, b) => a.path.length - b.path.length);
  const symbols = (found.value ?? []).slice(0, Math.max(MOST_OFFERED / 2, MOST_OFFERED - routes.length));
  const offers = [
    ...symbols.map((symbol) => ({ end: `${symbol.file}#${symbol.name}`, symbol })),
    ...routes.map((route) => ({ end: routeName(route), symbol: undefined })),
  ].slice(0, MOST_OFFERED);

  function pick(end: string): void {
    setTyped("");
    onPick(end);
  }

  // An end that is spelled in full, such as FILE#NAME, has no match by name and is taken as it is.
  const isSettled = isEntered && (found.value !== undefined || found.error !== undefined);
  useLayoutEffect(() => {
    if (!isSettled) return;
    setEntered(false);
    pick(query.includes("#") ? query : offers[0]?.end ?? query);
  }, [isSettled]);

  return (
    <div class="end-picker">
      <input
        aria-label="Trace to"
        placeholder="Trace to a function or route…"
        autocomplete="off"
        spellcheck={false}
        maxLength={300}
        value={typed}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        onKeyDown={({ key }) => setEntered(key === "Enter" && query !== "")}
      />
      {offers.map(({ end, symbol }, at) => (
        <Row key={at} onClick={() => pick(end)}>
          {symbol ? <ResultRow result={{ text: symbol.name, minor: false, symbol }} /> : <RouteName name={end} />}
        </Row>
      ))}
    </div>
  );
}
