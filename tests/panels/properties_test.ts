import { deepEqual, equal, match, ok } from "node:assert/strict";
import fc from "fast-check";
import { stackFrames } from "../../lib/conversation/mod.ts";
import { portableMarkdown } from "../../lib/export/markdown_text.ts";
import { citationsIn } from "../../lib/protocol/citations.ts";
import { GraphIndex } from "../../lib/protocol/graph_index.ts";
import { formatSubject, parseSubject } from "../../lib/protocol/subject.ts";
import { captureAnchor, locateAnchor, SourceLines } from "../../lib/panels/anchors.ts";
import { traceChange } from "../../lib/panels/trace_change.ts";
import { parsePanel, serializePanel } from "../../lib/panels/format.ts";
import { openPanels } from "./support.ts";

const seeded = (numRuns) => ({ seed: 20270102, numRuns });
const edits = fc.array(
  fc.record({
    kind: fc.constantFrom("insert", "delete", "replace"),
    at: fc.nat(),
    text: fc.constantFrom("}", "", "return null;", "other();"),
  }),
  { maxLength: 6 },
);

/** Applies edits to lines that each know whether they are cited, and says whether a cited one was touched. */
function applyEdits(lines, changes) {
  let touched = false;
  for (const [number, { kind, at: anywhere, text }] of changes.entries()) {
    const at = anywhere % lines.length;
    touched ||= lines[at].cited && (kind !== "insert" || lines[at - 1]?.cited);
    const added = { text: lines[at].cited && kind === "replace" ? `changed${number}();` : text };
    lines.splice(at, kind === "insert" ? 0 : 1, ...kind === "delete" ? [] : [added]);
  }
  return touched;
}

Deno.test("under random edits, renames and line endings a citation follows its code or is marked", async () => {
  using notes = openPanels({});
  const { repo } = notes;
  const run = fc.record({
    start: fc.nat(20),
    length: fc.integer({ min: 1, max: 5 }),
    changes: edits,
    renamed: fc.boolean(),
    ending: fc.constantFrom("\n", "\r\n"),
  });
  await fc.assert(
    fc.asyncProperty(run, async ({ start, length, changes, renamed, ending }) => {
      const lines = Array.from(
        { length: 30 },
        (_, at) => ({ text: `step${at}();`, cited: at >= start && at < start + length }),
      );
      const text = () => lines.map(({ text }) => text + ending).join("");
      repo.write({ "a.ts": text() });
      await notes.write({ subject: ".", title: "T", markdown: `[it](a.ts#L${start + 1}-L${start + length})` });
      const touched = applyEdits(lines, changes);
      const path = renamed ? "moved/b.ts" : "a.ts";
      repo.remove("a.ts");
      repo.write({ [path]: text() });
      const [state] = Object.values((await notes.checked()).panels[0].citations);
      const intact = lines.findIndex(({ cited }) => cited);
      const whole = !touched || lines.slice(intact, intact + length).filter(({ cited }) => cited).length === length;
      if (whole) deepEqual([state.problem, state.path, state.start], [undefined, path, intact + 1]);
      else equal(state.status, "changed");
      repo.remove(path);
    }),
    seeded(60),
  );
});

Deno.test("among repeated lines, a citation is only ever found on the text that it cited", () => {
  const repetitive = fc.array(fc.constantFrom("}", "", "return null;", "a();", "b();"), {
    minLength: 8,
    maxLength: 40,
  });
  fc.assert(
    fc.property(repetitive, fc.nat(4), fc.integer({ min: 1, max: 3 }), edits, (texts, start, length, changes) => {
      const anchor = captureAnchor(new SourceLines(texts), start, length);
      equal(locateAnchor(new SourceLines(texts), anchor, start), start);
      const lines = texts.map((text) => ({ text }));
      applyEdits(lines, changes);
      const now = new SourceLines(lines.map(({ text }) => text));
      const at = locateAnchor(now, anchor, start);
      if (at !== undefined) deepEqual(now.lines.slice(at, at + length), anchor.lines);
      const traced = at === undefined && traceChange(now, anchor, start);
      if (traced) ok(traced.at >= 0 && traced.at < traced.end && traced.end <= now.lines.length);
    }),
    seeded(1000),
  );
});

const oddName = fc.string({ unit: fc.constantFrom(..."aB1 é#%()[],->'"), minLength: 1, maxLength: 8 }).map((name) =>
  `d/${name}.ts`
);

Deno.test("a citation or subject reads back whatever its file is called", () => {
  fc.assert(
    fc.property(oddName, fc.integer({ min: 1, max: 99 }), fc.nat(9), (path, start, more) => {
      const subject = { kind: "lines", path, start, end: start + more };
      const href = formatSubject({ ...subject, path: encodeURIComponent(path).replace(/[()]/g, escape) });
      const [{ target, spans }] = citationsIn(`See [\`f\`](${href}).`);
      deepEqual([parseSubject(target, (each) => each === path), spans], [subject, ["f"]]);
      for (
        const other of [{ kind: "path", path }, { kind: "symbol", path, name: "A.#b" }, {
          kind: "edge",
          from: path,
          to: path,
        }]
      ) {
        deepEqual(parseSubject(formatSubject(other), (each) => each === path), other);
      }
    }),
    seeded(1000),
  );
});

Deno.test("exported Markdown keeps the citations of any text, and gains none", () => {
  const piece = fc.constantFrom(
    "[`a`](a.ts#L1)",
    "[",
    "]",
    "(",
    ")",
    "!",
    "<b>",
    "`",
    "*",
    "\n",
    "\n\n",
    "- ",
    "> ",
    "| ",
    "\\",
    "x",
    " ",
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 14 }), (pieces) => {
      const text = pieces.join("");
      const targets = (markdown) => citationsIn(markdown).map(({ spans }) => spans);
      deepEqual(targets(portableMarkdown(text, () => "a.ts")), targets(text));
    }),
    seeded(2000),
  );
});

Deno.test("any panel file is read or refused by name, and what is read survives a rewrite", () => {
  const fields = fc.dictionary(
    fc.constantFrom("version", "title", "markdown", "blocks", "steps", "kept", "anchors", "extra"),
    fc.jsonValue({ maxDepth: 2 }),
    { maxKeys: 2 },
  );
  const files = fc.oneof(
    fc.string(),
    fc.json(),
    fields.map((changed) => JSON.stringify({ subject: ".", title: "T", markdown: ["a", "b"], ...changed })),
  );
  fc.assert(
    fc.property(files, (text) => {
      let panel;
      try {
        panel = parsePanel(text, "read it");
      } catch (error) {
        return void match(error.message, /^Cannot read it: \S/);
      }
      const saved = serializePanel(panel);
      equal(serializePanel(parsePanel(saved, "read it")), saved);
    }),
    seeded(2000),
  );
});

Deno.test("stack frames are found in each runtime's spelling, amid any noise", () => {
  const ids = ["src/a.ts", "src/é b.ts", "packages/p/src/deep.tsx", "a.ts", "tool.py", "backend/app/db.py"];
  const index = new GraphIndex({ modules: ids.map((id) => ({ id })), edges: [] });
  const spellings = [
    ["    at f (/home/ci/src/a.ts:LINE:3)", "src/a.ts"],
    ["    at file:///w/src/%C3%A9%20b.ts:LINE:3", "src/é b.ts"],
    ["    at C:\\w\\src\\a.ts:LINE:3", "src/a.ts"],
    ["f@http://localhost:5173/src/a.ts?t=17:LINE:9", "src/a.ts"],
    ["src/a.ts(LINE,5): error TS2322", "src/a.ts"],
    [" ❯ src/deep.tsx:LINE:1", "packages/p/src/deep.tsx"],
    ['  File "/app/tool.py", line LINE, in main', "tool.py"],
    ['  File "/code/app/db.py", line LINE, in save', "backend/app/db.py"],
    ['  File "/venv/lib/site-packages/app/db.py", line LINE, in save', undefined],
    ['  File "/usr/lib/python3.12/json/tool.py", line LINE, in main', undefined],
    ["    at g (/w/node_modules/x/src/a.ts:LINE:3)", undefined],
    ["    at g (node_modules/some-lib/src/a.ts:LINE:3)", undefined],
    ["    at https://deno.land/x/lib@1.0.0/src/a.ts:LINE:3", undefined],
    ["    at file:///home/u/.cache/deno/npm/registry/lib/1.0.0/src/a.ts:LINE:3", undefined],
    ['  File "/usr/lib/python3/site-packages/lib/tool.py", line LINE, in main', undefined],
    ["Error at g (/w/node_modules/x/src/a.ts:88:3) at f (/w/src/a.ts:LINE:3)", "src/a.ts"],
    ["Cannot find /w/node_modules/x, from src/a.ts:LINE:3", "src/a.ts"],
    ["    at /w/data.ts:LINE:3", undefined],
  ];
  fc.assert(
    fc.property(
      fc.constantFrom(...spellings),
      fc.integer({ min: 1, max: 9999 }),
      fc.string({ unit: "binary" }),
      ([spelling, path], line, noise) => {
        deepEqual(
          stackFrames(`${noise}\n${spelling.replace("LINE", line)}\n${noise}`, index),
          path ? [{ path, line }] : [],
        );
      },
    ),
    seeded(1000),
  );
  ok(stackFrames("x.y:1 ".repeat(160_000), index).length === 0);
});
