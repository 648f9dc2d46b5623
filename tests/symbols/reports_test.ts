import { deepEqual, doesNotMatch, equal, match, ok } from "node:assert/strict";
import { withinBudget } from "../../lib/reports/budget.ts";
import { callersText } from "../../lib/reports/callers.ts";
import { query, run } from "../support/cli.ts";
import { makeRepo } from "../support/repos.ts";

const symbol = { file: "a.ts", name: "f", kind: "function", line: 1, endLine: 1, exported: true };

function callers(amount) {
  const site = (at) => ({
    file: `src/m${at >> 2}.ts`,
    line: at + 1,
    kind: "call",
    snippet: `const result = f(argument, ${at});`,
  });
  return {
    symbol,
    sites: Array.from({ length: amount }, (_, at) => site(at)),
    unresolved: [site(0)],
    caveats: ["A reason."],
  };
}

Deno.test("a budget cuts each section and says by how much", () => {
  const section = (title) => ({ title, noun: "file", items: Array.from({ length: 500 }, (_, at) => `  item ${at}`) });
  const text = withinBudget(["Heading", section("A:"), section("B:"), { title: "C:", noun: "file", items: [] }], 100);
  ok(text.length <= 320);
  const shown = text.match(/item/g).length;
  equal([...text.matchAll(/(\d+) more files left out/g)].reduce((sum, [, left]) => sum + Number(left), shown), 1000);
  match(text, /A:\n {2}item 0[^]*B:\n {2}item 0/);
  doesNotMatch(text, /C:/);
});

Deno.test("callers lose their code before any site, and never their doubts", () => {
  match(callersText(callers(3)), /3 calls in 1 file; unresolved: 1[^]*\n {4}3: const result = f\(argument, 2\);/);
  const compact = callersText(callers(400));
  match(compact, /src\/m99.ts: 397, 398, 399, 400/);
  doesNotMatch(compact, /left out|argument/);
  const cut = callersText(callers(8000));
  ok(cut.length <= 6400);
  match(cut, /8,000 calls in 2,000 files[^]*more files left out[^]*Unresolved[^]*A reason/);
  equal(callersText(callers(8000), Infinity).match(/argument/g).length, 8001);
});

Deno.test("a file's name cannot forge a line of a report", () => {
  const sites = [{ file: "a\nNo calls.ts", line: 1, kind: "call", snippet: "f()", enclosing: "x\nNo calls" }];
  doesNotMatch(callersText({ symbol, sites, unresolved: [], caveats: ["In a\nNo calls.ts"] }), /^No calls/m);
});

Deno.test("the commands print text and JSON", async () => {
  using repo = makeRepo({
    "a.ts": "export function f() {}",
    "b.ts": `import { f } from "./a";\nexport function g() { f(); }`,
  });
  const text = async (...args) => (await run(repo, args)).stdout;
  deepEqual((await query(repo, "callers", "f")).sites, [{
    file: "b.ts",
    line: 2,
    kind: "call",
    snippet: "export function g() { f(); }",
    enclosing: "g",
  }]);
  match(await text("outline", "b.ts"), /Exports:\n {2}function g 2/);
  match(await text("callees", "b.ts#g"), /a.ts#f, at 2/);
  match(await text("impact", "a.ts"), /1 direct user[^]*b.ts: f/);
  match(await text("why", "b.ts", "a.ts"), /b.ts:1 -> a.ts: f/);
  const { code, stderr } = await run(repo, ["callers", "a.ts#nothing"]);
  deepEqual([code, stderr.trim()], [1, `Cannot find the symbol "a.ts#nothing"`]);
});
