import { useSignal } from "@preact/signals";
import { Search } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { useApp } from "../state/app.ts";
import { isInField, useWindowEvent } from "../ui/events.ts";
import { goTo, type Result, ResultRow } from "./results.tsx";
import { useResults } from "./use_results.ts";

function isShortcut(event: KeyboardEvent): boolean {
  return event.ctrlKey || event.metaKey ? event.key === "k" : event.key === "/" && !isInField(event);
}

/** One search over files, folders, panels, symbols and text. */
export function SearchBox(): JSX.Element {
  const app = useApp();
  const input = useRef<HTMLInputElement>(null);
  const [typed, active, open, entered] = [useSignal(""), useSignal(0), useSignal(false), useSignal(false)];
  const cameFrom = useRef<EventTarget>(null);
  const { best: results, more, lit, error, waiting, settled } = useResults(typed.value, open.value);

  function type(text: string): void {
    typed.value = text;
    active.value = 0;
    entered.value = false;
  }

  function leaveFor(wanted: EventTarget | null): void {
    const isShown = wanted instanceof HTMLElement && wanted.checkVisibility();
    (isShown ? wanted : document.querySelector<HTMLElement>(".inspector, .reader"))?.focus();
    type("");
  }

  function choose(result: Result): void {
    goTo(app, result);
    // The next Tab goes on to what was found.
    leaveFor(null);
  }

  // Enter waits for symbols, routes and text only when no path or title is a good match.
  const isEntered = entered.value;
  useLayoutEffect(() => {
    const best = results[active.value];
    if (!isEntered || (waiting && active.value === 0 && !settled)) return;
    if (best) choose(best);
    else entered.value = false;
  });

  useLayoutEffect(() => {
    document.getElementById(`result-${active.value}`)?.scrollIntoView({ block: "nearest" });
  }, [active.value, typed.value]);

  useEffect(() => {
    app.nav.hovered.value = lit;
  }, [lit.join()]);

  function onFocus({ relatedTarget }: FocusEvent): void {
    cameFrom.current = relatedTarget;
    open.value = true;
  }

  function onBlur(): void {
    open.value = false;
    // Switching to another window, to copy a name, keeps the text.
    if (document.activeElement !== input.current) type("");
  }

  useWindowEvent("keydown", (event) => {
    if (!isShortcut(event)) return;
    event.preventDefault();
    input.current?.focus();
  });

  function onKeyDown(event: KeyboardEvent): void {
    const step = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
    if (step !== 0 && results.length > 0) {
      event.preventDefault();
      active.value = (active.value + step + results.length) % results.length;
    }
    if (event.key === "Enter") entered.value = true;
    if (event.key === "Escape") leaveFor(cameFrom.current);
  }

  const expanded = open.value && typed.value.trim() !== "";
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
        placeholder={app.backend.live ? "Search files, symbols, notes and text" : "Search files and notes"}
        autocomplete="off"
        spellcheck={false}
        value={typed.value}
        onInput={({ currentTarget }) => type(currentTarget.value)}
        onFocus={onFocus}
        onBlur={onBlur}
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
              <ResultRow result={result} />
            </li>
          ))}
        </ul>
        {more && <p class="muted">There are more. Narrow the search with a path, as in FOLDER#NAME.</p>}
        {error && <p class="muted">{error}</p>}
        {results.length === 0 && !error && <p class="muted">{waiting ? "Looking…" : "Nothing matches."}</p>}
      </div>
    </div>
  );
}
