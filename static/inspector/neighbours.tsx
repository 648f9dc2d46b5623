import { CircleHelp } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { neighbourCaveats } from "../../lib/protocol/caveats.ts";
import type { GraphIndex } from "../../lib/protocol/graph_index.ts";
import { nameOf } from "../../lib/protocol/paths.ts";
import type { Edge } from "../../lib/protocol/graph.ts";
import { useApp } from "../state/app.ts";
import { Caveats } from "../ui/awaited.tsx";
import { Button } from "../ui/button.tsx";
import { List } from "../ui/list.tsx";
import { PathRow } from "../ui/path_row.tsx";
import { Section } from "../ui/section.tsx";

interface Neighbour {
  path: string;
  weight: number;
  note: string;
}

/** What sets an import apart from one that source code makes at run time, such as "test" or "type". */
function edgeNote(index: GraphIndex, { from, kind }: Edge): string {
  const role = index.module(from)?.role ?? "source";
  return role !== "source" ? role : kind !== "runtime" ? kind : "";
}

function neighboursOf(index: GraphIndex, edges: Edge[], end: "from" | "to"): Neighbour[] {
  return [...Map.groupBy(edges, (edge) => edge[end])].map(([path, joined]) => {
    const notes = joined.map((edge) => edgeNote(index, edge));
    const plain = notes.filter((note) => note === "").length;
    return plain > 0 ? { path, weight: plain, note: "" } : { path, weight: notes.length, note: notes[0] };
  }).sort((a, b) => Number(a.note !== "") - Number(b.note !== "") || b.weight - a.weight);
}

/** A file's or folder's imports and importers, straight from the graph. */
export function Neighbours({ index, path }: { index: GraphIndex; path: string }): JSX.Element {
  const { moves } = useApp();
  const sides = useMemo(() => [
    { title: "Imports", isImport: true, neighbours: neighboursOf(index, index.imports(path), "to") },
    { title: "Imported by", isImport: false, neighbours: neighboursOf(index, index.importers(path), "from") },
  ], [index, path]);
  const caveats = useMemo(() => neighbourCaveats(index, path), [index, path]);
  const showEdge = (other: string, isImport: boolean): void =>
    moves.select({ kind: "edge", from: isImport ? path : other, to: isImport ? other : path });
  return (
    <>
      {sides.map(({ title, isImport, neighbours }) =>
        neighbours.length === 0
          ? (
            <p key={title} class="section muted">
              {title} no other file {caveats.length > 0 ? "that is known" : "of the repo"}.
            </p>
          )
          : (
            <Section key={title} title={title} count={neighbours.length}>
              <List items={neighbours} first={6}>
                {({ path: other, weight, note }) => (
                  <div class="with-action">
                    <PathRow path={other}>{[note, weight > 1 && `×${weight}`].filter(Boolean).join(" ")}</PathRow>
                    <Button
                      icon={CircleHelp}
                      label={`Why ${nameOf(other)}?`}
                      onClick={() => showEdge(other, isImport)}
                    />
                  </div>
                )}
              </List>
            </Section>
          )
      )}
      <Caveats caveats={caveats} />
    </>
  );
}
