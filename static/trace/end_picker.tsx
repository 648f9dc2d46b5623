import { useSignal } from "@preact/signals";
import { Globe } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { routeName } from "../../lib/protocol/system.ts";
import { useApp } from "../state/app.ts";
import { useAnswer } from "../state/use_answer.ts";
import { SymbolIcon } from "../symbols/outline_list.tsx";
import { PathName } from "../ui/path_row.tsx";

const MOST_OFFERED = 8;

/** Finds a symbol or a route by name, as the other end of a trace. Enter takes the first match. */
export function EndPicker({ onPick }: { onPick(end: string): void }): JSX.Element {
  const { system } = useApp();
  const [typed, isEntered] = [useSignal(""), useSignal(false)];
  const query = typed.value.trim();
  const found = useAnswer("searchSymbols", query ? { query } : undefined);
  const routes = system.routes.value
    .filter((route) => query && routeName(route).toLowerCase().includes(query.toLowerCase()))
    .sort((a, b) => a.path.length - b.path.length);
  const offers = [
    ...(found.value ?? []).slice(0, routes.length > 0 ? MOST_OFFERED / 2 : MOST_OFFERED).map((
      { file, name, kind },
    ) => ({ end: `${file}#${name}`, name, file, icon: <SymbolIcon kind={kind} /> })),
    ...routes.map((route) => ({
      end: routeName(route),
      name: routeName(route),
      file: route.file,
      icon: <Globe size={14} />,
    })),
  ].slice(0, MOST_OFFERED);

  function pick(end: string): void {
    typed.value = "";
    onPick(end);
  }

  // An end that is spelled in full, such as FILE#NAME, has no match by name and is taken as it is.
  const isSettled = isEntered.value && (found.value !== undefined || found.error !== undefined);
  useLayoutEffect(() => {
    if (!isSettled) return;
    isEntered.value = false;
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
        value={typed.value}
        onInput={({ currentTarget }) => typed.value = currentTarget.value}
        onKeyDown={({ key }) => isEntered.value = key === "Enter" && query !== ""}
      />
      {offers.map(({ end, name, file, icon }, at) => (
        <button
          key={at}
          type="button"
          class="row"
          onClick={() => pick(end)}
        >
          {icon}
          <code class="name">{name}</code>
          <span class="aside">
            <PathName path={file} />
          </span>
        </button>
      ))}
    </div>
  );
}
