import { Code2, FolderInput, FolderOpen, Scan, Sparkles, Waypoints, X } from "lucide-preact";
import type { JSX } from "preact";
import { parseGroup } from "../../lib/protocol/groups.ts";
import { ROOT } from "../../lib/protocol/paths.ts";
import {
  formatSubject,
  isRepo,
  partLabel,
  subjectLabel,
  subjectModules,
  subjectParts,
  subjectPaths,
} from "../../lib/protocol/subject.ts";
import { codeOf } from "../../lib/protocol/routes.ts";
import { count, firstOf } from "../../lib/text/words.ts";
import type { Subject } from "../../lib/protocol/subject_schema.ts";
import { OVERVIEW_REQUEST } from "../../lib/protocol/notes.ts";
import { opensInPlace } from "../map/decorations.ts";
import { activate } from "../map/picking.ts";
import { type App, useApp } from "../state/app.ts";
import { Button } from "../ui/button.tsx";

/** A group is called what the map calls it. */
export function labelOnMap({ scenes }: App, part: string): string {
  const { boxes = [], frames = [], trail = [] } = scenes.scene.value ?? {};
  const drawn = parseGroup(part) && [...boxes, ...frames, ...trail].find(({ subject }) => subject === part);
  return drawn?.label ?? partLabel(part);
}

function titleOf(app: App, subject: Subject): string {
  if (isRepo(subject)) return app.hello.value?.repo.name ?? "";
  if (subject.kind === "symbol") return subject.name;
  if (subject.kind !== "edge" && subject.kind !== "group") return subjectLabel(subject);
  const labels = subjectParts(subject).map((part) => labelOnMap(app, part));
  if (subject.kind === "edge") return labels.join(" → ");
  return labels.length > 3 ? count(labels.length, "part") : labels.join(", ");
}

/** A long path would otherwise wrap in the middle of a word. */
function breakingAtSlashes(text: string): JSX.Element[] {
  return text.split(/(?=\/)/).map((piece, at) => (
    <span key={at}>
      {piece}
      <wbr />
    </span>
  ));
}

function kindOf({ graph, system }: App, subject: Subject): string {
  if (subject.kind === "route") {
    return [
      "route",
      ...system.named(subject.name).slice(0, 1).map(({ framework }) => framework),
    ].join(" · ");
  }
  const index = graph.index.value;
  if (!index) return "";
  if ("path" in subject && !index.has(subject.path)) return "deleted";
  if (subject.kind !== "path" && subject.kind !== "group") return subject.kind;
  const file = subject.kind === "path" && index.module(subject.path);
  if (file) return `${file.role === "source" ? "" : `${file.role} `}file · ${count(file.lines, "line")}`;
  const code = subjectModules(index, subject).filter(({ kind }) => kind !== "asset");
  const source = code.filter(({ role }) => role === "source").length;
  const groupName = subjectParts(subject).length > 1 ? "selection" : "group";
  const name = subject.kind === "group" ? groupName : isRepo(subject) ? "repo" : "folder";
  return `${name} · ${count(source, "source file")}${
    code.length > source ? ` · ${count(code.length - source, "test or other", "tests and others")}` : ""
  }`;
}

async function openSource({ nav, moves, system, backend }: App, subject: Subject & { path: string }): Promise<void> {
  const [route] = subject.kind === "route" ? system.named(subject.name) : [];
  if (route) return moves.openAt(codeOf(route));
  const { path } = subject;
  // An exported page has no outlines. It shows the lines of the file that its notes cite.
  const outline = subject.kind === "symbol" && backend.live ? await backend.request("outline", { path }) : undefined;
  const symbol = outline?.symbols.find(({ name }) => "name" in subject && name === subject.name);
  nav.go({ source: subject.kind === "lines" ? subject : { path, start: symbol?.line, end: symbol?.endLine } });
}

function Actions({ subject }: { subject: Subject }): JSX.Element {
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
  return (
    <div class="actions">
      {backend.live && (
        <Button look="primary" icon={Sparkles} once onClick={() => app.ask(subject, explain)}>
          {explain}
        </Button>
      )}
      {backend.live && isRepo(subject) && panels.on(subject).length === 0 && (
        <Button
          once
          onClick={() => app.ask(subject, OVERVIEW_REQUEST)}
        >
          Ask for an overview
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
          icon={Scan}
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

/** Where a subject is. A pattern is too long to read, so a group gives its folder. */
function placeOf(subject: Subject): string | undefined {
  if (isRepo(subject) || subject.kind === "route") return undefined;
  if (!subjectParts(subject).some(parseGroup)) return subject.kind === "group" ? undefined : formatSubject(subject);
  const folders = [...new Set(subjectPaths(subject))].filter((path) => path !== ROOT);
  return folders.length > 0 ? `in ${firstOf(folders, 3).join(", ")}` : undefined;
}

export function SubjectHead({ subject }: { subject: Subject }): JSX.Element {
  const app = useApp();
  const { selection } = app.nav.view.value;
  const place = placeOf(subject);
  return (
    <header class="inspector-head">
      <p class="eyebrow">{kindOf(app, subject)}</p>
      <h2>{subject.kind === "route" ? breakingAtSlashes(subject.name) : titleOf(app, subject)}</h2>
      {place && <p class="full-path">{place}</p>}
      {selection && (
        <span class="close">
          <Button icon={X} label="Clear the selection" onClick={() => app.moves.select(undefined)} />
        </span>
      )}
      <Actions subject={subject} />
    </header>
  );
}
