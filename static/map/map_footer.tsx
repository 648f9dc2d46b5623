import type { ReadonlySignal } from "@preact/signals";
import { Highlighter, X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import type { Scene } from "../../lib/map/types.ts";
import { isEdgeShown } from "../../lib/map/visible.ts";
import { edgesBetween } from "../../lib/protocol/groups.ts";
import { ROOT } from "../../lib/protocol/paths.ts";
import { partLabel } from "../../lib/protocol/subject.ts";
import { count, firstOf } from "../../lib/text/words.ts";
import { type App, useApp } from "../state/app.ts";
import { Button } from "../ui/button.tsx";
import { compact } from "../ui/numbers.ts";
import { Popover } from "../ui/popover.tsx";
import { connectionText, sizeText } from "./captions.ts";
import type { Picture } from "./picture.ts";

/** What an edge stands for. A focus looks through barrels, and a trace that is shown alone draws its own steps. */
function linkText({ nav, graph }: App, boxes: Scene["boxes"], link: Scene["links"][number]): string {
  const { focus, only, pointer, shown } = nav.view.value;
  const imports = count(link.weight, "import");
  if (!focus) return only && pointer?.hops ? "a step of the trace" : imports;
  const index = graph.index.value;
  const [from, to] = [link.from, link.to].map((end) => boxes.find(({ id }) => id === end)?.subject);
  if (!index || !from || !to) return imports;
  const direct = edgesBetween(index, from, to).filter((edge) => isEdgeShown(index, edge, shown)).length;
  if (direct === 0) return "used through a barrel";
  return direct < link.weight ? `${count(direct, "import")}, and more through barrels` : imports;
}

/** What is under the pointer, in full; otherwise how much of the scene is not drawn. */
function statusOf(app: App, { scene, marks, arrows, under }: Picture): string {
  const { boxes, links, services, connections, moreOutside, size } = scene;
  const isUnder = ({ id }: { id: string }): boolean => id === under;
  const [box, link, service] = [boxes.find(isUnder), links.find(isUnder), services.find(isUnder)];
  const [connection, arrow] = [connections.find(isUnder), arrows.find(isUnder)];
  const ends = ({ from, to }: { from: string; to: string }): string =>
    [from, to].map((end) => [...boxes, ...services].find(({ id }) => id === end)?.label).join(" → ");
  if (service) return service.names.join(", ");
  if (connection) return `${ends(connection)} · ${connectionText(connection)}`;
  if (arrow) return `${ends(arrow)} · drawn by Claude in "${arrow.title}": ${arrow.label}`;
  if (link) return `${ends(link)} · ${linkText(app, boxes, link)}${link.closesCycle ? " · closes a cycle" : ""}`;
  if (box) {
    const place = `${box.kind === "group" ? `${box.label} in ` : ""}${box.path === ROOT ? "the repo" : box.path}`;
    return [place, sizeText(box), marks.boxes.get(box.id)?.summary].filter(Boolean).join(" · ");
  }
  if (app.graph.scan.value && links.length === 0) return "";
  const hidden = links.filter(({ id, drawn }) => !drawn && !marks.links.has(id)).length;
  return [
    ...[...boxes, ...services].some(({ y }) => y > size.height) ? ["Drag to see more"] : [],
    hidden > 0
      ? `${hidden} of ${count(links.length, "edge")} hidden: hover a box to see its own`
      : count(links.length, "edge"),
    ...moreOutside > 0 ? [`${count(moreOutside, "more neighbour")} outside`] : [],
    ...scene.fullHeight && !app.graph.system.value ? ["Finding requests and services…"] : [],
  ].join(" · ");
}

const KEY = [
  ["line", "Imports. Users sit above what they use; thicker means more imports"],
  ["line connection", "At run time: HTTP requests to a route, or calls of a service"],
  ["line claude", "Drawn by Claude in a note"],
  ["line cycle", "Closes a cycle"],
  ["line added", "New since the base revision"],
  ["line removed", "Removed since the base revision"],
  ["line violation", "Breaks a dependency rule"],
  ["bar", "Size in lines. One colour is one parent folder"],
  ["service", "A database, queue, cache or outside API"],
  ["outside", "A neighbour outside this view"],
  ["dot ok", "Has a panel; grey if its subject changed, red if stale"],
  ["dot accent", "Has an open question; grey once answered"],
  ["dot warn", "Has changed files"],
];

function Legend(): JSX.Element {
  return (
    <Popover name="legend" label="Legend">
      <ul>
        {KEY.map(([sample, meaning]) => (
          <li key={sample}>
            <i class={`sample ${sample}`} />
            {meaning}
          </li>
        ))}
      </ul>
      <p>
        Double-click a folder to go inside, or click its + to open it in place. Shift-click selects several, and the
        wheel zooms.
      </p>
    </Popover>
  );
}

function Scale({ colouring }: { colouring: NonNullable<Picture["colouring"]> }): JSX.Element | null {
  const { legend, least, most, values, around } = colouring;
  if (values.size === 0 && around.length === 0) return null;
  const totals = around.map(([folder, value]) => `all of ${partLabel(folder)}: ${compact(value)}`);
  const totalsText = firstOf(totals, 3).join(" · ");
  return (
    <span class="scale">
      <b title={legend}>{legend}</b> {compact(least)} <i /> {compact(most)}
      {totalsText && <span title={totalsText}>· {totalsText}</span>}
    </span>
  );
}

export function MapFooter(
  { picture, children }: { picture: ReadonlySignal<Picture | undefined>; children: ComponentChildren },
): JSX.Element {
  const app = useApp();
  const { nav } = app;
  const { pointer } = nav.view.value;
  const colouring = picture.value?.colouring;
  return (
    <div class="map-footer">
      <div class="map-marks">
        {pointer && (
          <span class="chip pointed" role="status">
            <Highlighter size={13} /> <b title={pointer.caption}>{pointer.caption ?? "Shown by Claude"}</b>
            <Button icon={X} label="Clear what is shown" onClick={() => nav.go({ pointer: undefined })} />
          </span>
        )}
        {colouring && <Scale colouring={colouring} />}
      </div>
      <span class="map-status">{picture.value && statusOf(app, picture.value)}</span>
      <Legend />
      {children}
    </div>
  );
}
