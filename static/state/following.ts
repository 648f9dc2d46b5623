import { effect } from "@preact/signals";
import { coalesce } from "../../lib/async/serial.ts";
import { sameData } from "../../lib/protocol/graph_patch.ts";
import type { Memory } from "../../lib/protocol/panel.ts";
import { formatSubject, isRepo, pathSubject } from "../../lib/protocol/subject.ts";
import type { Subject } from "../../lib/protocol/subject_schema.ts";
import type { Backend } from "../backend/backend.ts";
import type { GraphStore } from "./graph_store.ts";
import type { Navigation } from "./navigation.ts";
import { stable } from "./stable.ts";
import type { View } from "./view.ts";

/** A part of the view that names code. */
interface Place {
  read(view: View): Subject | undefined;
  write(now: Subject, nav: Navigation): void;
}

function pathPlace(field: "root" | "focus"): Place {
  return {
    read: ({ [field]: path }) => path === undefined ? undefined : pathSubject(path),
    write: (now, nav) => nav.go({ [field]: formatSubject(now) }, "replace"),
  };
}

const PLACES: Place[] = [
  { read: ({ selection }) => selection, write: (now, nav) => nav.updateSelection(now) },
  {
    read({ source }): Subject | undefined {
      if (!source) return undefined;
      const { path, start, end } = source;
      return start ? { kind: "lines", path, start, end: end ?? start } : pathSubject(path);
    },
    write(now, nav): void {
      const range = now.kind === "lines" && { start: now.start, end: now.end };
      const formatted = nav.view.peek().source?.formatted;
      if ("path" in now) nav.go({ source: { path: now.path, ...range, formatted } }, "replace");
    },
  },
  pathPlace("root"),
  pathPlace("focus"),
];

function keepUp(backend: Backend, graph: GraphStore, nav: Navigation, place: Place): void {
  const current = stable(() => place.read(nav.view.value));
  let known: { name: string; memory: Memory } | undefined;
  const ask = coalesce(async () => {
    const subject = current.peek();
    if (!subject || isRepo(subject)) return;
    const name = formatSubject(subject);
    const memory = known?.name === name ? known.memory : undefined;
    // The page shows a lost connection or a failed scan elsewhere, and asks again when that is over.
    const now = await backend.request("follow", { subject, memory }).catch(() => undefined);
    if (!now || current.peek() !== subject) return;
    known = { name: formatSubject(now.subject), memory: now.memory };
    if (!sameData(now.subject, subject)) place.write(now.subject, nav);
  });
  effect(() => {
    // Reading the revision is what makes this run after each edit.
    const [subject, connection] = [current.value, backend.connection.value, graph.revision.value];
    if (!subject) known = undefined;
    if (connection === "open" && !graph.scan.value) ask();
  });
}

/** Keeps the view on its code when files are renamed and lines move. That is no step in the history. */
export function followCode(backend: Backend, graph: GraphStore, nav: Navigation): void {
  if (backend.live) { for (const place of PLACES) keepUp(backend, graph, nav, place); }
}
