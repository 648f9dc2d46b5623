import { useComputed, useSignal } from "@preact/signals";
import { Search } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { useApp } from "../state/app.ts";
import { useAnswer } from "../state/use_answer.ts";
import { searcher } from "./ranking.ts";
import { candidatesOf, rankSymbol, type Result, ResultRow, subjectOf } from "./results.tsx";
import { splitSymbol } from "../../lib/protocol/subject.ts";

const MOST_RESULTS = 12;

function isShortcut({ key, ctrlKey, metaKey, target }: KeyboardEvent): boolean {
  return ctrlKey || metaKey
    ? key === "k"
    : key === "/" && !(target instanceof Element && target.matches("input, textarea, select"));
}

/** One search over files, folders, panels and symbols. */
export function SearchBox(): JSX.Element {
  const app = useApp();
  const input = useRef<HTMLInputElement>(null);
  const [typed, active, open, entered] = [useSignal(""), useSignal(0), useSignal(false), useSignal(false)];
  const prepared = useComputed(() => searcher(candidatesOf(app)));
  // Focusing the box prepares the list, so that the first keystroke need not.
  const search = open.value ? prepared.value : undefined;
  const query = typed.value.trim().replace(/^\.\//, "");
  const asksServer = app.backend.live && query.length > 1 && query.length <= 300 &&
    (!query.includes("/") || query.includes("#"));
  const symbols = useAnswer(
    "searchSymbols",
    asksServer ? { query: splitSymbol(query)?.[1] ?? query.replace(/^#/, "") } : undefined,
  );
  const results = !search || query === ""
    ? []
    : [...search(query, MOST_RESULTS), ...(symbols.value ?? []).map((symbol) => rankSymbol(symbol, query))]
      .sort((a, b) => a[1] - b[1]).slice(0, MOST_RESULTS);
  const waiting = !app.graph.graph.value || (asksServer && !symbols.value && !symbols.error);

  function choose([result]: [Result, number]): void {
    [typed.value, active.value, entered.value] = ["", 0, false];
    input.current?.blur();
    app.moves.reveal(subjectOf(result));
    // The next Tab goes on to what was found.
    document.querySelector<HTMLElement>(".inspector")?.focus();
  }

  // Enter waits for the symbols only when no path or title is a good match.
  const isEntered = entered.value;
  useLayoutEffect(() => {
    const best = results[active.value];
    if (!isEntered || (waiting && active.value === 0 && (!best || best[1] > 3))) return;
    if (best) choose(best);
    else entered.value = false;
  });

  useEffect(() => {
    function onShortcut(event: KeyboardEvent): void {
      if (!isShortcut(event)) return;
      event.preventDefault();
      input.current?.focus();
    }
    addEventListener("keydown", onShortcut);
    return () => removeEventListener("keydown", onShortcut);
  }, []);

  function onKeyDown(event: KeyboardEvent): void {
    const step = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
    if (step !== 0 && results.length > 0) {
      event.preventDefault();
      active.value = (active.value + step + results.length) % results.length;
    }
    if (event.key === "Enter") entered.value = true;
    if (event.key === "Escape") input.current?.blur();
  }

  const expanded = open.value && query !== "";
  return (
    <div class="search">
      <Search size={15} />
      <input
        ref={input}
        role="combobox"
        aria-label="Search"
        aria-autocomplete="list"
        aria-expanded={expanded && results.length > 0}
        aria-controls="search-results"
        aria-activedescendant={expanded && results.length > 0 ? `result-${active.value}` : undefined}
        placeholder={app.backend.live ? "Search files, symbols and notes" : "Search files and notes"}
        autocomplete="off"
        spellcheck={false}
        value={typed.value}
        onInput={({ currentTarget }) => [typed.value, active.value, entered.value] = [currentTarget.value, 0, false]}
        onFocus={() => open.value = true}
        onBlur={() => open.value = false}
        onKeyDown={onKeyDown}
      />
      <kbd>/</kbd>
      <div class="results popover" hidden={!expanded} onMouseDown={(event) => event.preventDefault()}>
        <ul id="search-results" role="listbox" aria-label="Matches" hidden={results.length === 0}>
          {results.map((result, at) => (
            <li
              key={at}
              id={`result-${at}`}
              class="row"
              role="option"
              aria-selected={at === active.value}
              onClick={() => choose(result)}
            >
              <ResultRow result={result[0]} />
            </li>
          ))}
        </ul>
        {results.length === 0 && <p class="muted">{waiting ? "Looking…" : "Nothing matches."}</p>}
      </div>
    </div>
  );
}
