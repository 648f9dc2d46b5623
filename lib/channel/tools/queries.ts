import * as z from "zod";
import { LIMITS } from "../../protocol/limits.ts";
import { ROOT } from "../../protocol/paths.ts";
import { filterSystem } from "../../protocol/routes.ts";
import { labelCallees, labelCallers, labelOutline } from "../../reports/handlers.ts";
import { formatSubject, symbolSubject } from "../../protocol/subject.ts";
import { pathSchema } from "../../protocol/subject_schema.ts";
import { calleesText } from "../../reports/callees.ts";
import { callersText } from "../../reports/callers.ts";
import { changesText } from "../../reports/changes.ts";
import { describeText } from "../../reports/describe.ts";
import { impactText } from "../../reports/impact.ts";
import { whyText } from "../../reports/why.ts";
import { defineTool, limit, questionId } from "../tool.ts";
import { pickUpToAnswer } from "./questions.ts";
import { routesText } from "../../reports/routes.ts";
import { searchText } from "../../reports/search.ts";
import { servicesText } from "../../reports/services.ts";
import { unusedText } from "../../reports/unused.ts";
import { traceText } from "../../reports/trace.ts";

const symbol = z.string().min(1).max(6000);

export const describe = defineTool({
  name: "describe",
  description:
    "Call this before you read or change a part of the repo: it leads with the team's note on that part, and " +
    "names its docs. Without a path: the repo's main parts, what rests on what, entry points and cycles. " +
    "With a file: its symbols with their lines, imports and importers. With a folder: its parts and neighbours.",
  input: { path: pathSchema.optional(), limit },
  alwaysLoad: true,
  readOnly: true,
  async run({ path = ROOT, limit }, { explorer: { graph, docs, symbols, system, panels } }): Promise<string> {
    const { index } = await graph.current();
    const found = index.require(path);
    const outline = index.module(found)?.language
      ? labelOutline(...await Promise.all([symbols.outline(found), system.currentOrNone()]))
      : undefined;
    return describeText(index, found, outline, { panels: await panels.all(), ...await docs.on([found]) }, limit);
  },
});

export const findCallers = defineTool({
  name: "find_callers",
  description: "Every call of a function, method, class or component, as the compiler sees it: through renames, " +
    "barrels, interfaces and JSX. Grep only for what it says it could not see. With question_id the user gets a diagram of the callers in " +
    "that thread; then reply with what they mean, without listing them again.",
  input: {
    symbol: symbol.describe("FILE#NAME, FILE#Class.method, a bare NAME, or a route"),
    callees: z.boolean().optional().describe("List what the symbol calls instead"),
    depth: z.int().min(1).max(LIMITS.depth).optional().describe("Also their callers or callees, to this many steps"),
    question_id: questionId.optional(),
    limit,
  },
  alwaysLoad: true,
  async run({ symbol, callees, depth, question_id, limit }, { explorer }): Promise<string> {
    const { symbols, system, conversation, dispatcher } = explorer;
    if (question_id !== undefined) await pickUpToAnswer(dispatcher, question_id);
    const known = system.currentOrNone();
    if (callees) return calleesText(labelCallees(await symbols.callees(symbol, depth, system), await known), limit);
    const callers = await symbols.callers(symbol, depth, system);
    const text = callersText(labelCallers(callers, await known), limit);
    if (question_id === undefined) return text;
    await conversation.answer(question_id, { kind: "callers", symbol: formatSubject(symbolSubject(callers.symbol)) });
    return `${text}\n\nThe diagram is in the thread. Finish with reply.`;
  },
});

export const impact = defineTool({
  name: "impact",
  description:
    "What a change to a file or symbol can affect: the routes, pages and commands that reach it, each with its " +
    "path, then its users by distance and its tests. A symbol is followed by calls, across HTTP too.",
  input: { target: symbol.describe("A file, a folder, FILE#NAME or a route"), limit },
  readOnly: true,
  run: async ({ target, limit }, { explorer }) =>
    impactText(await explorer.symbols.impact(target, explorer.system), limit),
});

export const trace = defineTool({
  name: "trace",
  description:
    "What happens when something runs: the calls from a symbol or route, across HTTP, down to the databases " +
    "and other services, with helpers left out. With `to`, the call paths between the two.",
  input: { from: symbol.describe('FILE#NAME, or a route such as "GET /api/items/{id}"'), to: symbol.optional(), limit },
  readOnly: true,
  run: async ({ from, to, limit }, { explorer: { symbols, system } }) =>
    traceText(await symbols.trace(from, to, system), limit),
});

export const why = defineTool({
  name: "why",
  description: "Why one file or folder depends on another: the import lines and names, or else the shortest chains.",
  input: { from: pathSchema, to: pathSchema, limit },
  readOnly: true,
  run: async ({ from, to, limit }, { explorer }) => whyText(await explorer.symbols.why(from, to), limit),
});

export const search = defineTool({
  name: "search",
  description: "Find text or a /pattern/ in the repo's files, source first, leaving out secrets and what git ignores.",
  input: { query: z.string().min(1).max(300), limit },
  readOnly: true,
  run: async ({ query, limit }, { explorer: { texts, graph } }) =>
    searchText(await texts.search(await graph.current(), query, 5), limit),
});

export const routes = defineTool({
  name: "routes",
  description: "The HTTP routes and RPC procedures that the repo serves, each with its handler and the code that " +
    "requests it, and the requests that no route serves. With `services`, the databases, queues, caches and outside " +
    "APIs that it talks to, each with the lines that use it.",
  input: {
    filter: z.string().max(300).optional().describe(
      "Only those with these words in a route, a handler or a file's name",
    ),
    services: z.boolean().optional().describe("List the services instead"),
    limit,
  },
  readOnly: true,
  run: async ({ filter = "", services, limit }, { explorer }) =>
    (services ? servicesText : routesText)(filterSystem(await explorer.system.current(), filter), limit),
});

export const unused = defineTool({
  name: "unused",
  description: "The files and exports that no entry point, test or config reaches. What is in doubt is listed apart.",
  input: { limit },
  readOnly: true,
  run: async ({ limit }, { explorer }) => unusedText(await explorer.symbols.unused(), limit),
});

export const changes = defineTool({
  name: "changes",
  description:
    "Reviews the work tree against a revision: what broke (new compiler errors, requests with no route), what the " +
    "outside sees (routes, public API, migrations, packages), new cycles and rule violations, unused and untested " +
    "code, and a command for the nearest tests. Call it after you edit.",
  input: {
    base: z.string().min(1).max(300).optional().describe('A revision, or "merge-base" for the whole branch (HEAD)'),
    limit,
  },
  readOnly: true,
  run: async ({ base, limit }, { explorer }) => changesText(await explorer.changes.compare(base, "findings"), limit),
});
