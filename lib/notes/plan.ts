import { mainParts } from "../map/mod.ts";
import { isSourceCode, type Module } from "../protocol/graph.ts";
import type { GraphIndex } from "../protocol/graph_index.ts";
import { type NoteTask, OVERVIEW_REQUEST, PART_REQUEST, type PlannedNote, refreshRequest } from "../protocol/notes.ts";
import type { Panel } from "../protocol/panel.ts";
import { isWithin, ROOT } from "../protocol/paths.ts";
import { formatSubject, pathSubject } from "../protocol/subject.ts";
import type { Route } from "../protocol/system.ts";
import { count } from "../text/words.ts";
import { type Flow, mainFlows } from "./flows.ts";

const MOST_PARTS = 20;
const SUGGESTED_PARTS = 6;
const SUGGESTED_FLOWS = 3;
/** A part that weighs less than this share of the heaviest is not suggested, however few parts there are. */
const LEAST_WEIGHT = 0.1;

interface Part {
  path: string;
  weight: number;
  reason: string;
}

/** The main parts, heaviest first. A part weighs its share of the code, of the files that use it, and of the routes. */
function rankParts(index: GraphIndex, routes: Route[]): Part[] {
  const linesOf = (modules: Module[]): number =>
    modules.filter(isSourceCode).reduce((sum, { lines }) => sum + lines, 0);
  const code = new Set(index.graph.modules.filter(isSourceCode).map(({ id }) => id));
  const allLines = linesOf(index.graph.modules) || 1;
  return mainParts(index).filter((path) => path !== ROOT).map((path) => {
    const lines = linesOf(index.modulesIn(path));
    const users = new Set(index.importers(path).map(({ from }) => from)).intersection(code).size;
    const served = routes.filter(({ handler, file }) => isWithin(handler?.file ?? file, path)).length;
    const facts = [count(lines, "line"), served && count(served, "route"), users && `used by ${count(users, "file")}`];
    const weight = lines / allLines + users / (code.size || 1) / 2 + served / (routes.length || 1) / 2;
    return { path, weight, reason: facts.filter(Boolean).join(" · ") };
  }).sort((a, b) => b.weight - a.weight).slice(0, MOST_PARTS);
}

function flowRequest({ subject }: Flow): string {
  const start = formatSubject(subject);
  const course = subject.kind === "route"
    ? `what happens on ${start}, from the code that requests it down to what is stored or called`
    : `how the program in ${start} starts, up to where it is ready for work`;
  return `Write a tour of ${course}. Follow it with trace, and take five to eight steps. ` +
    "Link to the notes that exist rather than repeating them.";
}

export function refreshTask(panel: Panel): NoteTask {
  return { key: panel.id, label: panel.title, subject: panel.subject, request: refreshRequest(panel) };
}

type Candidate = Omit<PlannedNote, "state">;

function withState(note: Candidate, panels: Panel[]): PlannedNote {
  const panel = panels.find(({ subject, steps }) =>
    formatSubject(subject) === formatSubject(note.subject) && (note.kind === "flow") === Boolean(steps?.length)
  );
  if (!panel) return { ...note, state: "missing" };
  if (panel.freshness !== "stale") return { ...note, state: "fresh", suggested: false };
  return { ...note, state: "stale", suggested: true, request: refreshRequest(panel) };
}

/** The notes that a newcomer needs, most important first: the overview, then a flow before every second part. */
export function planNotes(index: GraphIndex, routes: Route[], panels: Panel[]): PlannedNote[] {
  const parts = rankParts(index, routes).map(({ path, weight, reason }, place, [heaviest]): Candidate => ({
    key: path,
    kind: "part",
    label: path,
    subject: pathSubject(path),
    request: PART_REQUEST,
    reason,
    suggested: place < SUGGESTED_PARTS && weight >= heaviest.weight * LEAST_WEIGHT,
  }));
  const flows = mainFlows(index, routes).map((flow, place): Candidate => ({
    key: `tour of ${formatSubject(flow.subject)}`,
    kind: "flow",
    label: formatSubject(flow.subject),
    subject: flow.subject,
    request: flowRequest(flow),
    reason: flow.reason,
    suggested: place < SUGGESTED_FLOWS,
  }));
  const overview: Candidate = {
    key: ROOT,
    kind: "overview",
    label: "Overview",
    subject: pathSubject(ROOT),
    request: OVERVIEW_REQUEST,
    reason: "What the project does, and where to start",
    suggested: true,
  };
  const placed = [...flows.map((note, at) => ({ note, at: 2 * at })), ...parts.map((note, at) => ({ note, at }))];
  const ordered = placed.sort((a, b) => Number(b.note.suggested) - Number(a.note.suggested) || a.at - b.at);
  return [overview, ...ordered.map(({ note }) => note)].map((note) => withState(note, panels));
}
