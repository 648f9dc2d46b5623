import { Code2, FolderInput, FolderOpen, Scan, Sparkles, X } from "lucide-preact";
import type { JSX } from "preact";
import { ROOT } from "../../lib/protocol/paths.ts";
import { formatSubject, subjectLabel, subjectPaths } from "../../lib/protocol/subject.ts";
import { count } from "../../lib/text/words.ts";
import type { Subject } from "../../lib/protocol/subject_schema.ts";
import { noteRequest } from "../../lib/protocol/notes.ts";
import { type App, useApp } from "../state/app.ts";
import { Button } from "../ui/button.tsx";

function titleOf({ scenes, nav, hello }: App, subject: Subject): string {
  const { boxes = [], links = [] } = scenes.scene.value ?? {};
  const label = (id: string | undefined): string | undefined => boxes.find((box) => box.id === id)?.label;
  const { picked, selection } = nav.view.value;
  const link = links.find(({ id }) => id === picked);
  if (!selection) return hello.value?.repo.name ?? "";
  if (link) return `${label(link.from)} → ${label(link.to)}`;
  return label(picked) ??
    (subject.kind === "group"
      ? count(subject.paths.length, "module")
      : subject.kind === "symbol"
      ? subject.name
      : subjectLabel(subject));
}

function kindOf({ graph }: App, subject: Subject): string {
  if (subject.kind !== "path" && subject.kind !== "group") return subject.kind;
  const modules = subjectPaths(subject).flatMap((path) => graph.index.value?.modulesIn(path) ?? []);
  const [first] = modules;
  if (subject.kind === "path" && first?.id === subject.path) {
    return `${first.role === "source" ? "" : `${first.role} `}file · ${count(first.lines, "line")}`;
  }
  const code = modules.filter(({ kind }) => kind !== "asset");
  const source = code.filter(({ role }) => role === "source").length;
  const name = subject.kind === "group" ? "selection" : subject.path === ROOT ? "repo" : "folder";
  return `${name} · ${count(source, "source file")}${
    code.length > source ? ` · ${count(code.length - source, "test or other", "tests and others")}` : ""
  }`;
}

async function openSource({ nav, backend }: App, subject: Subject & { path: string }): Promise<void> {
  const { path } = subject;
  const outline = subject.kind === "symbol" ? await backend.request("outline", { path }) : undefined;
  const symbol = outline?.symbols.find(({ name }) => "name" in subject && name === subject.name);
  nav.go({ source: subject.kind === "lines" ? subject : { path, start: symbol?.line, end: symbol?.endLine } });
}

function Actions({ subject }: { subject: Subject }): JSX.Element {
  const app = useApp();
  const { nav, moves, scenes, backend, panels } = app;
  const { picked, focus, selection, open } = nav.view.value;
  const path = "path" in subject && selection ? subject.path : undefined;
  const isFile = path !== undefined && app.graph.index.value?.module(path) !== undefined;
  const { boxes = [], frames = [] } = scenes.scene.value ?? {};
  const box = focus
    ? undefined
    : [...boxes.filter(({ kind, outside }) => kind !== "file" && !outside), ...frames].find(({ id }) =>
      id === (picked ?? path)
    );
  const inside = box?.id ?? (isFile ? undefined : path);
  return (
    <div class="actions">
      {backend.live && (
        <Button look="primary" icon={Sparkles} once onClick={() => app.ask(subject, "Explain this")}>
          Explain this
        </Button>
      )}
      {backend.live && !selection && panels.on(subject).length === 0 && (
        <Button
          once
          onClick={() => app.ask(subject, noteRequest(ROOT))}
        >
          Ask for an overview
        </Button>
      )}
      {isFile && "path" in subject && (
        <Button icon={Code2} onClick={() => app.toasts.attempt(openSource(app, subject))}>Source</Button>
      )}
      {inside && <Button icon={FolderInput} onClick={() => moves.enter(inside)}>Go inside</Button>}
      {path && (
        <Button
          icon={Scan}
          pressed={focus === path}
          onClick={() => focus === path ? nav.go({ focus: undefined }) : moves.focus(path)}
        >
          Focus
        </Button>
      )}
      {box && (
        <Button
          icon={FolderOpen}
          label={open.includes(box.id) ? "Close folder" : "Open in place"}
          onClick={() => moves.toggleOpen(box.id)}
        />
      )}
    </div>
  );
}

export function SubjectHead({ subject }: { subject: Subject }): JSX.Element {
  const app = useApp();
  const { selection } = app.nav.view.value;
  return (
    <header class="inspector-head">
      <p class="eyebrow">{kindOf(app, subject)}</p>
      <h2>{titleOf(app, subject)}</h2>
      {selection && subject.kind !== "group" && <p class="full-path">{formatSubject(subject)}</p>}
      {selection && (
        <span class="close">
          <Button icon={X} label="Clear the selection" onClick={() => app.moves.select(undefined)} />
        </span>
      )}
      <Actions subject={subject} />
    </header>
  );
}
