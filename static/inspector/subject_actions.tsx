import { Code2, Crosshair, FolderInput, FolderOpen, Sparkles, Waypoints } from "lucide-preact";
import type { JSX } from "preact";
import { OVERVIEW_REQUEST } from "../../lib/protocol/notes.ts";
import { ROOT } from "../../lib/protocol/paths.ts";
import { codeOf } from "../../lib/protocol/routes.ts";
import { formatSubject, isRepo } from "../../lib/protocol/subject.ts";
import type { Subject } from "../../lib/protocol/subject_schema.ts";
import { opensInPlace } from "../map/decorations.ts";
import { activate } from "../map/picking.ts";
import { type App, useApp } from "../state/app.ts";
import { Button } from "../ui/button.tsx";

async function openSource({ nav, moves, system, backend }: App, subject: Subject & { path: string }): Promise<void> {
  const [route] = subject.kind === "route" ? system.named(subject.name) : [];
  if (route) return moves.openAt(codeOf(route));
  const { path } = subject;
  // An exported page has no outlines. It shows the lines of the file that its notes cite.
  const outline = subject.kind === "symbol" && backend.live ? await backend.request("outline", { path }) : undefined;
  const symbol = outline?.symbols.find(({ name }) => "name" in subject && name === subject.name);
  nav.go({ source: subject.kind === "lines" ? subject : { path, start: symbol?.line, end: symbol?.endLine } });
}

export function SubjectActions({ subject }: { subject: Subject }): JSX.Element {
  const app = useApp();
  const { nav, moves, scenes, backend, panels } = app;
  const { focus, selection, open, trace } = nav.view.value;
  const index = app.graph.index.value;
  const path = "path" in subject && subject.path !== ROOT && index?.has(subject.path) ? subject.path : undefined;
  const isFile = path !== undefined && index?.module(path) !== undefined;
  const scene = scenes.scene.value;
  const isOwn = (drawn: { subject: string }): boolean => drawn.subject === formatSubject(subject);
  const closed = scene?.boxes.find(isOwn);
  const openable = scene && closed && opensInPlace(scene, closed) ? closed : scene?.frames.find(isOwn);
  const isTheView = !focus && formatSubject(nav.place.value) === formatSubject(subject);
  const canEnter = selection && !isFile && !isTheView;
  const inside = openable?.id ?? path;
  const enter = closed ? () => activate(app, closed.id) : inside && (() => moves.enter(inside));
  const explain = trace ? "Explain this flow" : "Explain this";
  const lacksOverview = isRepo(subject) && panels.on(subject).length === 0;
  const question = lacksOverview ? `${explain}. ${OVERVIEW_REQUEST}` : explain;
  return (
    <div class="actions">
      {backend.live && (
        <Button look="primary" icon={Sparkles} once onClick={() => app.ask(subject, question)}>
          {explain}
        </Button>
      )}
      {isFile && "path" in subject && (
        <Button icon={Code2} onClick={() => app.toasts.attempt(openSource(app, subject))}>Source</Button>
      )}
      {backend.live && (subject.kind === "symbol" || subject.kind === "route") && (
        <Button
          icon={Waypoints}
          pressed={!!trace}
          onClick={() => moves.trace(trace ? undefined : { from: formatSubject(subject) })}
        >
          Trace
        </Button>
      )}
      {canEnter && enter && <Button icon={FolderInput} onClick={enter}>Go inside</Button>}
      {path && subject.kind === "path" && (
        <Button
          icon={Crosshair}
          pressed={focus === path}
          onClick={() => focus === path ? nav.go({ focus: undefined }) : moves.focus(path)}
        >
          Focus
        </Button>
      )}
      {openable && (
        <Button
          icon={FolderOpen}
          label={open.includes(openable.id) ? "Close folder" : "Open in place"}
          onClick={() => moves.toggleOpen(openable.id)}
        />
      )}
    </div>
  );
}
