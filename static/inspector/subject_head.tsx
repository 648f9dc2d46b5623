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
import { count, firstOf } from "../../lib/text/words.ts";
import type { Subject } from "../../lib/protocol/subject_schema.ts";
import { type App, useApp } from "../state/app.ts";
import { Head } from "./frame.tsx";
import { SubjectActions } from "./subject_actions.tsx";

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
function breakingAtSeparators(text: string): JSX.Element[] {
  return text.split(/(?=[/#])/).map((piece, at) => (
    <span key={at}>
      {piece}
      <wbr />
    </span>
  ));
}

function kindOf({ graph, system }: App, subject: Subject): string {
  const [route] = subject.kind === "route" ? system.named(subject.name) : [];
  if (subject.kind === "route") return route ? `route · ${route.framework}` : "route";
  const index = graph.index.value;
  if (!index) return "";
  if ("path" in subject && !index.has(subject.path)) return "deleted";
  if (subject.kind !== "path" && subject.kind !== "group") return subject.kind;
  const file = subject.kind === "path" && index.module(subject.path);
  const size = file && file.lines > 0 ? ` · ${count(file.lines, "line")}` : "";
  if (file) return `${file.role === "source" ? "" : `${file.role} `}file${size}`;
  const code = subjectModules(index, subject).filter(({ kind }) => kind !== "asset");
  const source = code.filter(({ role }) => role === "source").length;
  const groupName = subjectParts(subject).length > 1 ? "selection" : "group";
  const name = subject.kind === "group" ? groupName : isRepo(subject) ? "repo" : "folder";
  const others = code.length > source ? ` · ${count(code.length - source, "test or other", "tests and others")}` : "";
  return `${name} · ${count(source, "source file")}${others}`;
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
    <Head
      kind={kindOf(app, subject)}
      title={subject.kind === "route" ? breakingAtSeparators(subject.name) : titleOf(app, subject)}
      close={selection && { label: "Clear the selection", run: () => app.moves.select(undefined) }}
    >
      {place && <p class="full-path">{breakingAtSeparators(place)}</p>}
      <SubjectActions subject={subject} />
    </Head>
  );
}
