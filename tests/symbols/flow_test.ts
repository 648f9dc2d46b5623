import { deepEqual, equal, match, rejects } from "node:assert/strict";
import { callersText } from "../../lib/reports/callers.ts";
import { impactText } from "../../lib/reports/impact.ts";
import { LiveSystem } from "../../lib/system/mod.ts";
import { query, run } from "../support/cli.ts";
import { exploreFiles, places } from "./support.ts";

const FILES = {
  "package.json": JSON.stringify({ main: "web/main.ts", dependencies: { express: "5" } }),
  "web/main.ts": `import { order, quote } from "./api";
export function onClick() { return order(1); }
export function onHover() { return quote(); }`,
  "web/api.ts": `/** Places an order. */
export function order(
  id: number,
) { return fetch(\`/api/orders/\${id}\`, { method: "POST" }); }
export function quote() { return fetch("/api/quote"); }`,
  "server/app.ts": `import express from "express";
import { disk, price, type Store } from "./store";
const store: Store = disk;
function placeOrder() { [1].map(price); store.save(); }
const app = express();
app.post("/api/orders/:id", placeOrder);
app.get("/api/quote", (_request, response) => {
  response.json(price());
});`,
  "server/store.ts": `export interface Store { save(): void }
export function write() {}
export function price() { return 1; }
export const disk: Store = { save() { write(); } };
export interface Filter { bounce?: boolean }
export const read = (loose: Record<string, any>, typed: Filter) => [
  loose.bounce,
  typed.bounce,
];`,
  "server/loose.js": `export class Cart { empty (reason) {} }
export const handlers = { "drop": function () {} };
export function clear (cart) { cart.empty() }
export function remove (table) { table.drop() }
export function shout (text) { text.toUpperCase() }`,
  "server/store.test.ts": 'import { write } from "./store";\nwrite();',
  "server/price.test.ts": 'import { price } from "./store";\nprice();',
  "shop/pyproject.toml": '[project]\nname = "shop"\ndependencies = ["fastapi"]',
  "shop/main.py": `from fastapi import FastAPI
app = FastAPI()

def tax():
    """The rate."""
    return 1

@app.get("/tax")
def show():
    return tax()
`,
  "shop/stock.py": `from typing import Annotated
from fastapi import APIRouter, Depends
from sqlalchemy.orm import Session
from main import app
import psycopg

Db = Annotated[Session, Depends()]

def double(n):
    return 2 * n

def count(db):
    return db.scalar("select 1")

@app.get("/stock")
def stock(db: Db):
    return double(count(db))

def total(db):
    return count(db)

def reorder(db):
    return total(db)

def audit(db):
    return [reorder(db), total(db), double(1)]
`,
  "jobs/go.mod": "module example.com/jobs\n\ngo 1.22\n",
  "jobs/main.go": `package main

type Runner interface{ Run() }
type job struct{}

// work does the job.
func work()      {}
func (job) Run() { work() }
func start(r Runner) { r.Run() }
func main()      { start(job{}) }
`,
};

const spell = (paths) => paths.map((path) => path.map(({ symbol }) => symbol.replace(/.*#/, "")).join(" > "));

Deno.test("walks over the symbol graph", async (t) => {
  using explorer = exploreFiles(FILES);
  const { repo, graph, symbols } = explorer;
  using system = new LiveSystem(repo, graph);
  const trace = async (from, to?) => spell((await symbols.trace(from, to, system)).paths);
  const ORDER = "onClick > order > POST /api/orders/{id} > placeOrder";

  await t.step("impact follows the function and not its module, across HTTP", async () => {
    const impact = await symbols.impact("write", system);
    deepEqual(impact.entryPoints.map(({ name }) => name), ["POST /api/orders/{id}", "onClick"]);
    deepEqual(spell([impact.entryPoints[1].path]), [`${ORDER} > disk.save > write`]);
    deepEqual(impact.tests.map(({ file }) => file), ["server/store.test.ts"]);
    match(impactText(impact), /Routes that reach it:\n {2}through disk.save:\n {4}POST \/api\/orders\/\{id\}/);
    const ofRoute = await symbols.impact("GET /api/quote", system);
    deepEqual(ofRoute.direct.map(({ file }) => file), ["web/api.ts"]);
    const ofFile = await symbols.impact("server/store.ts", system);
    deepEqual(ofFile.entryPoints.map(({ name }) => name).sort(), ["GET /api/quote", "POST /api/orders/{id}"]);
  });

  await t.step("trace gives the paths between two ends, or says that none is known", async () => {
    deepEqual(await trace("onClick", "write"), [`${ORDER} > disk.save > write`]);
    deepEqual(await trace("onHover", "price"), ["onHover > quote > GET /api/quote > price"]);
    deepEqual(await trace("POST /api/orders/{order}", "price"), ["POST /api/orders/{id} > placeOrder > price"]);
    deepEqual(await trace("onHover", "write"), []);
    deepEqual(await trace("GET /tax", "tax"), ["GET /tax > show > tax"]);
    deepEqual(await trace("jobs/main.go#main", "work"), ["main > start > job.Run > work"]);
    await rejects(trace("GET /api/orders"), /Cannot find the route.*did you mean POST \/api\/orders\/\{id\}/);
  });

  await t.step("a flow goes through interfaces, callbacks and nameless handlers", async () => {
    deepEqual(await trace("POST /api/orders/{id}"), [
      "POST /api/orders/{id} > placeOrder > Store.save",
      "POST /api/orders/{id} > placeOrder > disk.save > write",
      "POST /api/orders/{id} > placeOrder > price",
    ]);
    deepEqual(await trace("GET /api/quote"), ["GET /api/quote > price"]);
    deepEqual(await trace("start"), ["start > Runner.Run", "start > job.Run > work"]);
  });

  await t.step("a flow ends at the function that calls a service, and leaves helpers out", async () => {
    const { paths } = await symbols.trace("GET /stock", undefined, system);
    deepEqual(spell(paths), ["GET /stock > stock > count"]);
    deepEqual(paths[0].map(({ services }) => services), [undefined, undefined, ["PostgreSQL"]]);
  });

  await t.step("a second caller of what reaches a service is no helper", async () => {
    const { paths, folded } = await symbols.trace("audit", undefined, system);
    deepEqual(spell(paths), ["audit > reorder > total", "audit > total > count"]);
    deepEqual([paths[0][2].repeated, folded], [true, 1]);
  });

  await t.step("a call with no known target is a caveat if the repo has a method of its name", async () => {
    const isUnsure = async (name) => /cannot be followed/.test((await symbols.trace(name, undefined, system)).caveats);
    deepEqual([await isUnsure("clear"), await isUnsure("remove"), await isUnsure("shout")], [true, true, false]);
  });

  await t.step("callers take a depth, and an untyped read is unresolved", async () => {
    match(
      callersText(await symbols.callers("write", 2, system)),
      /2 server\/store.ts#disk.save: server\/app.ts#placeOrder/,
    );
    const { sites, unresolved } = await symbols.callers("Filter.bounce");
    deepEqual([places(sites), places(unresolved)], [["server/store.ts:8"], ["server/store.ts:7"]]);
  });

  await t.step("a name leads to its declaration, with its signature and doc comment", async () => {
    const at = (file, line, word) =>
      symbols.definition({ file, line }, FILES[file].split("\n")[line - 1].lastIndexOf(word) + 1);
    deepEqual(await at("web/main.ts", 2, "order"), {
      file: "web/api.ts",
      line: 2,
      symbol: "web/api.ts#order",
      signature: 'export function order(\n  id: number,\n) { return fetch(`/api/orders/${id}`, { method: "POST" }); }',
      doc: "Places an order.",
    });
    equal((await at("web/main.ts", 1, "./api")).file, "web/api.ts");
    deepEqual(await at("web/api.ts", 4, "id}"), { file: "web/api.ts", line: 3, signature: "id: number," });
    equal(await at("web/api.ts", 5, "fetch"), undefined);
    equal(await symbols.definition({ file: "web/main.ts", line: 99 }, 10), undefined);
    const python = await at("shop/main.py", 10, "tax");
    deepEqual([python.symbol, python.signature, python.doc], ["shop/main.py#tax", "def tax()", "The rate."]);
    equal((await at("jobs/main.go", 8, "work")).doc, "work does the job.");
  });

  await t.step("the command line has them", async () => {
    const { paths: [path] } = await query(repo, "trace", "quote", "price");
    deepEqual(places(path), ["web/api.ts:5", "server/app.ts:7", "server/store.ts:3"]);
    equal((await run(repo, ["trace"])).code, 2);
  });
});
