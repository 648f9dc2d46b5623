import {
  Braces,
  CircleX,
  Cloud,
  Database,
  FileWarning,
  FlaskConicalOff,
  Globe,
  LoaderCircle,
  type LucideIcon,
  MessageSquarePlus,
  MoveRight,
  NotebookText,
  Package,
  RefreshCw,
  ShieldAlert,
  Unplug,
  Variable,
} from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import {
  type Changes,
  type Finding,
  type FindingKind,
  groupFindings,
  type Place,
  type Topic,
} from "../../lib/protocol/changes.ts";
import { checkedText, piecesOf } from "../../lib/protocol/changes_text.ts";
import { handlerLabel } from "../../lib/protocol/routes.ts";
import { clip, count } from "../../lib/text/words.ts";
import { useApp } from "../state/app.ts";
import { useAnswer } from "../state/use_answer.ts";
import { FoldedCaveats } from "../ui/awaited.tsx";
import { Button } from "../ui/button.tsx";
import { List } from "../ui/list.tsx";
import { PathName, shortName } from "../ui/path_row.tsx";
import { Row } from "../ui/row.tsx";
import { CommentBox } from "./comment_box.tsx";

/** Each kind's icon, and how much of a fault it is. What is merely news has nothing to fix. */
const LOOKS: Record<FindingKind, [LucideIcon, "bad" | "warn" | "news"]> = {
  break: [CircleX, "bad"],
  removedRoute: [Globe, "warn"],
  api: [Braces, "news"],
  addedRoute: [Globe, "news"],
  changedRoute: [Globe, "news"],
  schema: [Database, "news"],
  service: [Cloud, "news"],
  package: [Package, "news"],
  environment: [Variable, "news"],
  cycle: [RefreshCw, "warn"],
  violation: [ShieldAlert, "warn"],
  dependency: [MoveRight, "warn"],
  problem: [FileWarning, "warn"],
  callers: [Braces, "warn"],
  unused: [Unplug, "warn"],
  orphaned: [Unplug, "warn"],
  untested: [FlaskConicalOff, "warn"],
  note: [NotebookText, "warn"],
};

function topicOf({ text, places }: Finding): Topic {
  return {
    finding: clip(text, 2000),
    ranges: places.slice(0, 100).map(({ file, line, old }) => ({ file, start: line, old })),
  };
}

function PlaceRow({ place }: { place: Place }): JSX.Element {
  const { review } = useApp();
  return (
    <Row onClick={() => review.show(place)}>
      <PathName path={place.file} />
      {place.line && <span class="muted">line {place.line}</span>}
      <code class="excerpt-text">{place.note}</code>
    </Row>
  );
}

function FindingRow({ finding }: { finding: Finding }): JSX.Element {
  const app = useApp();
  const { review, system } = app;
  const [isOpen, setOpen] = useState(false);
  const [isCommenting, setCommenting] = useState(false);
  const { kind, text, places } = finding;
  const [Icon, tone] = LOOKS[kind];
  const [first] = places;
  const hasSeveral = places.length > 1;
  const where = hasSeveral
    ? count(places.length, "place")
    : `${shortName(app, first.file)}${first.line ? `:${first.line}` : ""}`;

  function open(): void {
    setOpen(!isOpen);
    if (!hasSeveral) review.show(first);
  }

  return (
    <div class={`finding ${tone} ${isOpen ? "open" : ""}`}>
      <div class="finding-line">
        <Row title={text} aria-expanded={hasSeveral ? isOpen : undefined} aside={where} onClick={open}>
          <Icon size={15} />
          <span class="name">
            {piecesOf(finding).map((piece, at) =>
              at % 2
                ? <code key={at}>{handlerLabel(piece, system.handlers.value.named(first.file, piece))}</code>
                : piece
            )}
          </span>
        </Row>
        <span class="finding-actions">
          {tone !== "news" && (
            <Button look="quiet" onClick={() => review.ask("Fix this.", [topicOf(finding)])}>Fix this</Button>
          )}
          <Button icon={MessageSquarePlus} label="Remark on this finding" onClick={() => setCommenting(true)} />
        </span>
      </div>
      {isOpen && hasSeveral && <List class="places" items={places}>{(place) => <PlaceRow place={place} />}</List>}
      {isCommenting && (
        <CommentBox
          topic={topicOf(finding)}
          label="Your remark on this finding"
          name={`finding:${text}`}
          onClose={() => setCommenting(false)}
        />
      )}
    </div>
  );
}

interface Progress {
  changes?: Changes;
  error?: string;
  isWhole: boolean;
}

/** The deepest answer so far. After an edit the last whole one stays up until the next, so that the list does not jump. */
export function useFindings(): Progress {
  const { nav, changes: { value: structure }, graph, panels } = useApp();
  const { base } = nav.view.value;
  const hasFiles = !!structure.value?.files.length;
  const breaks = useAnswer("changes", hasFiles ? { base, depth: "breaks" } : undefined);
  const whole = useAnswer(
    "changes",
    hasFiles ? { base, depth: "findings" } : undefined,
    () => [panels.all.value, graph.revision.value],
  );
  const isWhole = !!whole.value && whole.value.version === structure.value?.version;
  return { changes: whole.value ?? breaks.value ?? structure.value, error: structure.error ?? whole.error, isWhole };
}

export function Findings({ changes, error, isWhole }: Progress): JSX.Element {
  const { findings = [], caveats = [] } = changes ?? {};
  return (
    <section class="findings" aria-label="Findings" aria-busy={!isWhole && !error}>
      {groupFindings(findings).map(({ title, findings: some }) => (
        <section key={title} aria-label={title}>
          <h3 class="subhead">{title}</h3>
          <List items={some} first={8} keyOf={({ text, places }) => `${text} ${places[0].file}`}>
            {(finding) => <FindingRow finding={finding} />}
          </List>
        </section>
      ))}
      {error
        ? <p class="notice bad">{error}</p>
        : changes && isWhole
        ? <p class="checked">{checkedText(changes)}</p>
        : (
          <p class="loading">
            <LoaderCircle size={14} /> Checking for errors, unused code and tests…
          </p>
        )}
      <FoldedCaveats caveats={caveats} closed={findings.length > 0} />
    </section>
  );
}
