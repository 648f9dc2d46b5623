import * as z from "zod";
import type { Workspace } from "../workspace.ts";
import { summariesOf } from "../notes/summaries.ts";
import { memoryChangeSchema } from "../protocol/drafts.ts";
import { tourStepSchema } from "../protocol/conversation.ts";
import { DEPTHS } from "../protocol/changes.ts";
import { topicSchema } from "../protocol/changes_schema.ts";
import type { Trace, TraceEnds } from "../protocol/flow.ts";
import { LIMITS } from "../protocol/limits.ts";
import { contentSchema, memorySchema, panelFileSchema } from "../protocol/panel.ts";
import { parse } from "../protocol/parse.ts";
import { partSchema as part, pathSchema as path, subjectSchema } from "../protocol/subject_schema.ts";
import { recentCommits } from "../repo/mod.ts";
import { traceText } from "../reports/trace.ts";
import type { Trust } from "./access.ts";

export interface Handler<Params, Result> {
  /** Only for its type: the page's calls are checked against it. */
  schema: z.ZodType<unknown, Params>;
  run(params: unknown, action: string): Promise<Result>;
}

function handle<Shape extends z.ZodRawShape, Result>(
  shape: Shape,
  run: (params: z.output<z.ZodObject<Shape>>) => Result | Promise<Result>,
): Handler<z.input<z.ZodObject<Shape>>, Result> {
  const schema = z.object(shape);
  return { schema, run: async (params, action) => await run(parse(schema, params, action)) };
}

const RECENT_DAYS = 90;
const MOST_SYMBOLS = 200;
const FLOW_CHARACTERS = 5000;

/** Everything that a page may ask about the present worktree, each with the schema of its parameters. */
export function requestsFor(workspace: Workspace, trust: Trust) {
  const explorer = workspace.current;
  const { graph, symbols, changes, panels, panelEditor, conversation, dispatcher, notes, pageMemory } = explorer;
  const id = z.string().max(300);
  const symbol = z.string().min(1).max(6000);
  const traceEnds = z.object({ from: symbol, to: symbol.optional() });
  const base = z.string().min(1).max(300);
  const text = z.string().max(LIMITS.comment, `is longer than ${LIMITS.comment} characters`).regex(/\S/, "is empty");
  const trace = ({ from, to }: TraceEnds): Promise<Trace> => symbols.trace(from, to, explorer.system);

  return {
    drawn: handle({}, () => graph.markDrawn()),
    source: handle({ path }, ({ path }) => graph.source(path)),
    recentCommits: handle({}, () => recentCommits(explorer.repo, RECENT_DAYS)),
    summaries: handle(
      { paths: z.array(path).max(1000) },
      async ({ paths }) => summariesOf(explorer.repo, (await graph.lastScan()).index, paths),
    ),
    worktrees: handle({}, () => workspace.worktrees()),
    showWorktree: handle({ root: path }, ({ root }) => workspace.show(root)),
    rules: handle({}, () => explorer.rules.current()),

    outline: handle({ path }, ({ path }) => symbols.outline(path)),
    searchSymbols: handle({ query: z.string().max(300) }, ({ query }) => symbols.search(query, MOST_SYMBOLS)),
    searchText: handle(
      { query: z.string().min(1).max(300) },
      async ({ query }) => explorer.texts.search(await graph.lastScan(), query, 20),
    ),
    unused: handle({}, () => symbols.unused()),
    callers: handle({ symbol }, ({ symbol }) => symbols.callers(symbol, 1, explorer.system)),
    callees: handle({ symbol }, ({ symbol }) => symbols.callees(symbol, 1, explorer.system)),
    impact: handle({ target: symbol }, ({ target }) => symbols.impact(target, explorer.system)),
    trace: handle(traceEnds.shape, trace),
    definition: handle(
      { file: path, line: z.int().min(1), column: z.int().min(0) },
      ({ column, ...place }) => symbols.definition(place, column),
    ),
    edgesThroughBarrels: handle({ path }, ({ path }) => symbols.edgesThroughBarrels(path)),
    why: handle({ from: part, to: part }, ({ from, to }) => symbols.why(from, to)),

    changedFiles: handle({ base }, ({ base }) => changes.files(base)),
    changes: handle({ base, depth: z.enum(DEPTHS) }, ({ base, depth }) => changes.compare(base, depth)),
    diff: handle(
      { path, base },
      ({ path, base }) => changes.diff(path, base),
    ),
    look: handle({}, () => changes.look()),
    bases: handle({}, () => changes.bases()),

    ask: handle(
      {
        subject: subjectSchema,
        text,
        thread: id.optional(),
        tour: tourStepSchema.optional(),
        trace: traceEnds.optional(),
        review: z.object({ base, topics: z.array(topicSchema).max(200) }).optional(),
      },
      async ({ review, trace: ends, ...asked }) => {
        // The page shows why a trace failed, and the question is still worth asking.
        const flow = ends && await trace(ends).then((found) => traceText(found, FLOW_CHARACTERS), () => undefined);
        const change = review && await changes.contextOf(review.base, review.topics);
        return (await dispatcher.ask({ ...asked, change, flow, origin: "user" })).question.id;
      },
    ),
    obstacles: handle({}, () => dispatcher.obstacles()),
    resend: handle({ id }, ({ id }) => dispatcher.resend(id)),
    withdraw: handle({ id }, async ({ id }) => void await conversation.withdraw(id)),
    resolve: handle({ id, resolved: z.boolean() }, ({ id, resolved }) => conversation.set(id, { resolved })),
    recall: handle({}, () => pageMemory.recall()),
    remember: handle(memoryChangeSchema.shape, (change) => pageMemory.remember(change)),

    follow: handle(
      { subject: subjectSchema, memory: memorySchema.optional() },
      ({ subject, memory }) => panels.follow(subject, memory),
    ),
    checkReply: handle({ id, place: z.int() }, ({ id, place }) => dispatcher.checkReply(id, place)),
    editPanel: handle(
      { id, revision: id, content: contentSchema, subject: panelFileSchema.shape.subject.optional() },
      ({ id, revision, content, subject }) => panelEditor.edit(id, revision, content, subject),
    ),
    settleKept: handle(
      { id, revision: id, index: z.int(), restore: z.boolean() },
      ({ id, revision, index, restore }) => panelEditor.settleKept(id, revision, index, restore),
    ),
    confirmPanel: handle({ id }, ({ id }) => panelEditor.confirm(id)),
    deletePanel: handle({ id }, ({ id }) => panelEditor.remove(id)),
    undo: handle({ token: id }, ({ token }) => panelEditor.undo(token)),
    notesPlan: handle({}, () => notes.plan()),
    writeNotes: handle({ keys: z.array(path).max(200) }, ({ keys }) => notes.write(keys)),
    refreshNotes: handle({}, () => notes.refreshStale()),
    stopNotes: handle({}, () => notes.stop()),
    docsOn: handle({ paths: z.array(path).max(50) }, ({ paths }) => explorer.docs.on(paths)),
    searchDocs: handle({ query: z.string().min(1).max(300) }, ({ query }) => explorer.docs.search(query)),

    verdict: handle({ id, verdict: z.enum(["allow", "deny", "dismiss"]) }, ({ id, verdict }) => {
      if (trust !== "user") {
        throw new Error("Cannot answer from this page: Claude saw its link. Answer in the terminal");
      }
      return verdict === "dismiss" ? explorer.approvals.dismiss(id) : explorer.approvals.decide(id, verdict);
    }),
  };
}

export type Requests = ReturnType<typeof requestsFor>;
