import { ArrowRight } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { nameOf, parentOf } from "../../lib/model/paths.ts";
import { useApp } from "../state/app.ts";
import { lighting } from "./path_row.tsx";

/** `index.ts` says nothing without its folder. */
function shortName(path: string): string {
  const isDoor = /^(index|mod|types|utils)\.\w+$/.test(nameOf(path)) && path.includes("/");
  return isDoor ? path.split("/").slice(nameOf(parentOf(path)) === "src" ? -3 : -2).join("/") : nameOf(path);
}

/** One import, which becomes the subject when it is clicked. */
export function EdgeRow(
  { from, to, children }: { from: string; to: string; children?: ComponentChildren },
): JSX.Element {
  const app = useApp();
  return (
    <button
      type="button"
      class="row"
      title={`${from} → ${to}`}
      {...lighting(app, [from, to])}
      onClick={() => app.moves.select({ kind: "edge", from, to })}
    >
      <span class="name">{shortName(from)}</span>
      <ArrowRight size={13} aria-label="imports" />
      <span class="name">{shortName(to)}</span>
      {children && <span class="aside">{children}</span>}
    </button>
  );
}
