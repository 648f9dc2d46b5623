import { deepEqual, doesNotMatch, equal, match, ok } from "node:assert/strict";
import { globSync } from "node:fs";
import { join } from "node:path";
import { query, run } from "../support/cli.ts";
import { withSocket } from "../support/explorer.ts";
import { STORE_APP } from "../support/store_app.ts";
import { eventually } from "../support/wait.ts";

const SHOW = "GET /api/items/{id}";
const REMOVE = "DELETE /api/items/{id}";

function diagram(...arrows) {
  return [{ type: "diagram", arrows: arrows.map(([from, to, kind = "calls"]) => ({ from, to, kind })) }];
}

Deno.test("a route is a subject like any other", async (t) => {
  await using session = await withSocket({ files: STORE_APP });
  const { repo, claude, page } = session;
  const freshness = () => Object.fromEntries(page.state("panels").map(({ title, freshness }) => [title, freshness]));

  await t.step("its callers are its clients, and its callees are its handler's", async () => {
    const { sites, unresolved, caveats } = await query(repo, "callers", "GET /api/items/{itemId}");
    deepEqual(sites.map(({ file, line, kind, enclosing }) => [file, line, kind, enclosing]), [
      ["web/client.ts", 2, "call", "loadItem"],
    ]);
    deepEqual(unresolved.map(({ file }) => file), ["web/beacon.ts"]);
    deepEqual(caveats, ["1 request with an unknown URL may go here too."]);
    const called = await claude.call("find_callers", { symbol: REMOVE, callees: true, depth: 2 });
    match(called, /1 call within the repo[^]*store\.ts#removeItem, at 11[^]*#removeItem: server\/store\.ts#findItem/);
    const named = await claude.call("find_callers", { symbol: SHOW, callees: true, depth: 2 });
    equal(named.match(/#findItem/g).length, 1);
    const { text, isError } = await claude.attempt("find_callers", { symbol: "GET /api/orders" });
    ok(isError);
    match(text, /did you mean POST \/api\/orders/);
  });

  await t.step("the tools name handlers by their routes", async () => {
    const callers = await claude.call("find_callers", { symbol: "findItem", depth: 2 });
    match(callers, /4 in "POST \(POST \/api\/orders\)"/);
    match(callers, /5 in "showItem \(GET \/api\/items\/\{id\}\)"/);
    match(await claude.call("find_callers", { symbol: "removeItem" }), /11 in "DELETE \/api\/items\/\{id\}"/);
    match(await claude.call("describe", { path: "app/api/orders/route.ts" }), /POST \/api\/orders/);
  });

  await t.step("a question tells Claude its handler and clients", async () => {
    const subject = { kind: "route", path: "server/items.ts", name: SHOW };
    const id = await page.request("ask", { subject, text: "Who may call this?" });
    const { content, meta } = await claude.nextEvent();
    equal(meta.subject, SHOW);
    match(
      content,
      /declared at server\/items\.ts:9\.\nHandler: showItem at server\/items\.ts:4-6\nClients: web\/client\.ts:2/,
    );
    await claude.call("find_callers", { symbol: SHOW, question_id: id });
    await eventually(() => deepEqual(page.question(id).answers, [{ kind: "callers", symbol: SHOW }]));
    deepEqual(page.state("threads")[0].subject, subject);
    const [file] = globSync(join(repo.env.XDG_STATE_HOME, "**/threads/*.json"));
    deepEqual(JSON.parse(Deno.readTextFileSync(file)).subject, subject);
  });

  await t.step("a claim about a route that does not hold is refused", async () => {
    const { text, isError } = await claude.attempt("write_panel", {
      subject: "GET /api/item/{id}",
      title: "Wrong",
      markdown: `[\`${SHOW}\`](server/store.ts#L1-L3)`,
      blocks: diagram(
        ["web/client.ts#order", SHOW],
        ["web/client.ts", "PUT /api/orders"],
        [SHOW, "server/store.ts#removeItem"],
        [REMOVE, "server/items.ts#showItem"],
        [SHOW, "server/store.ts", "imports"],
      ),
    });
    ok(isError);
    match(text, /Cannot find the route "GET \/api\/item\/\{id\}"; did you mean GET \/api\/items\/\{id\}/);
    match(text, /`GET \/api\/items\/\{id\}` is at server\/items\.ts#L4-L6/);
    match(text, /#order" calls .*no such request; its clients are web\/client\.ts#loadItem/);
    match(text, /Cannot find the route "PUT \/api\/orders"/);
    equal(text.match(/the compiler finds no such call/g).length, 2);
    match(text, /a route has no imports/);
  });

  await t.step("it has a panel, whose arrows are checked", async () => {
    await claude.call("write_panel", {
      subject: "GET /api/items/{key}",
      title: "Subject",
      markdown: "Shows an item.",
    });
    match(await claude.call("read_notes", { subject: SHOW }), /Shows an item/);
    const write = (subject, title, markdown, blocks) =>
      claude.call("write_panel", { subject, title, markdown, blocks });
    await write(
      "web",
      "Arrows",
      "A flow.",
      diagram(
        ["web/client.ts#loadItem", SHOW],
        [SHOW, "server/items.ts#showItem"],
        [SHOW, "server/store.ts#findItem"],
        [REMOVE, "server/store.ts#removeItem"],
        ["web/beacon.ts", SHOW],
      ),
    );
    await write("server/store.ts", "Span", `Behind [\`${SHOW}\`](server/items.ts#L9).`);
    await write("web/client.ts", "Own reading", "Free.", diagram(["Browser", SHOW, "other"]));
    await write("web/beacon.ts", "Callers", "Listed.", [{ type: "callers", symbol: SHOW }]);
    await write("app", "Untouched", "Pays.", diagram(["POST /api/orders", "POST /v1/charges", "other"]));
    await eventually(() => deepEqual(Object.values(freshness()), Array(6).fill("fresh")));
    const { arrows } = page.state("panels").find(({ title }) => title === "Arrows");
    deepEqual(Object.values(arrows).map(({ status }) => status), ["holds", "holds", "holds", "holds", "unchecked"]);
  });

  await t.step("renaming it, in a file that no panel names, makes them stale", async () => {
    repo.write({ "server/prefix.ts": 'export const PREFIX = "/api/products";\n' });
    const stale = {
      "Subject": "stale",
      "Arrows": "stale",
      "Span": "stale",
      "Own reading": "stale",
      "Callers": "stale",
    };
    await eventually(() => deepEqual(freshness(), { ...stale, Untouched: "fresh" }));
    const { code, stdout } = await run(repo, ["check"]);
    equal(code, 1);
    match(stdout, /Stale: Subject .*\n +Cannot find the route .*did you mean GET \/api\/products\/\{id\}/);
    doesNotMatch(stdout, /Untouched/);
  });

  await t.step("its panel and thread follow it to another file", async () => {
    repo.write({ "server/prefix.ts": STORE_APP["server/prefix.ts"] });
    repo.rename("server/items.ts", "server/goods.ts");
    repo.write({ "server/main.ts": STORE_APP["server/main.ts"].replace("./items.ts", "./goods.ts") });
    const subject = { kind: "route", path: "server/goods.ts", name: SHOW };
    await eventually(() => {
      deepEqual(page.state("panels").find(({ title }) => title === "Subject").subject, subject);
      deepEqual(page.state("threads")[0].subject, subject);
      equal(freshness().Subject, "fresh");
    });
  });
});
