import { deepEqual, equal, match, ok, rejects } from "node:assert/strict";
import { Explorer } from "../../lib/explorer.ts";
import { query, run } from "../support/cli.ts";
import { SHOP, TAX_PANEL } from "../support/shop.ts";
import { openPanels } from "./support.ts";

const panelWith = (markdown, blocks) => ({ subject: ".", title: "T", markdown, blocks });

Deno.test("a citation that does not hold is refused with where its text really is", async () => {
  using notes = openPanels({ ...SHOP, "app/(shop)/[id] é#1.ts": "export const odd = 1;\n" });
  for (
    const [markdown, message] of [
      ["[`RATE`](core/tax.ts#L1-L2)", /`RATE` is at core\/tax\.ts#L3, core\/tax\.ts#L6$/],
      ["[`Tax`](core/tax.ts#L5)", /`Tax` is not in that file/],
      ["[`formatMoney`](core/tax.ts#L5)", /`formatMoney` is at util\/money\.ts#L5/],
      ["[`withTax`](src/tax.ts#L5)", /did you mean core\/tax\.ts\? `withTax` is at core\/tax\.ts#L5/],
      ["[it](core/tax.ts#L5-L12)", /has only 11 lines/],
      ["[it](core/tax.ts#L7-L5)", /ends before it starts/],
      ["[it](core#L1)", /is a folder/],
      ["[`Basket.total`](core/cart.ts#L10)", /`Basket\.total` is not in/],
      ["| a |\n| - |\n| [`no`][ref] |\n\n[ref]: core/tax.ts#L3", /`no` is not in/],
    ]
  ) await rejects(notes.write(panelWith(markdown)), message, markdown);

  await notes.write(panelWith([
    "[`withTax()`](./core/tax.ts#L5) [`Cart.total`](/core/cart.ts#L10-12) [`core/tax.ts`](core/tax.ts#L1) [the core](core/)",
    "[`odd`](app/(shop)/%5Bid%5D%20%C3%A9%231.ts#L1) [`odd`](<app/(shop)/[id] é#1.ts#L1>) [web](https://example.com/a.ts#L1)",
    "`[not a link](gone.ts#L1)`\n\n```\n[nor this](gone.ts#L1)\n```",
  ].join("\n\n")));
  const [{ freshness, citations }] = (await notes.checked()).panels;
  deepEqual([freshness, Object.keys(citations).length], ["fresh", 5]);
});

Deno.test("imports and calls arrows are checked when written and afterwards", async () => {
  using notes = openPanels();
  const diagram = (...arrows) => ({
    ...panelWith("", [{ type: "diagram", arrows: arrows.map(([from, kind, to]) => ({ from, kind, to })) }]),
    subject: "app",
  });
  await rejects(notes.write(diagram(["util", "imports", "core"])), /the import runs the other way/);
  await rejects(
    notes.write(diagram(["core/cart.ts#Cart.add", "calls", "core/tax.ts#withTax"])),
    /its callers are core\/cart\.ts#Cart\.total/,
  );
  await notes.write(
    diagram(["core", "imports", "util/money.ts"], ["core/cart.ts#Cart.total", "calls", "core/tax.ts#withTax"], [
      "Shopper",
      "other",
      "app",
    ]),
  );
  const statuses = async () => Object.values((await notes.checked()).panels[0].arrows).map(({ status }) => status);
  deepEqual(await statuses(), ["holds", "holds", "unchecked"]);
  notes.repo.write({ "core/cart.ts": SHOP["core/cart.ts"].replace("return withTax(", "return Number(") });
  deepEqual(await statuses(), ["holds", "broken", "unchecked"]);
});

Deno.test("check fails on changed code only, and CRLF and LF checkouts agree", async () => {
  using notes = openPanels();
  const { repo } = notes;
  const { id } = await notes.write(TAX_PANEL);
  const file = `.explorer/panels/${id}.json`;
  const crlf = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  repo.write({ "core/tax.ts": crlf(SHOP["core/tax.ts"]), [file]: crlf(repo.read(file)) });
  deepEqual(await query(repo, "check"), {
    checked: 1,
    stale: [],
    drifted: [],
    problems: [],
    duplicates: [],
    uncited: [],
  });
  equal((await notes.checked()).panels[0].editedByPerson, false);

  repo.remove("core/tax.ts");
  repo.write({ "lib/levy.mts": `// Moved.\n${SHOP["core/tax.ts"]}` });
  equal((await query(repo, "check")).drifted[0].subject, "lib/levy.mts");

  repo.write({ "lib/levy.mts": SHOP["core/tax.ts"].replace("1 + RATE", "RATE") });
  const changed = await run(repo, ["check", "--json"]);
  deepEqual([changed.code, JSON.parse(changed.stdout).stale.map(({ panel }) => panel)], [1, [id]]);

  repo.remove("lib");
  match((await run(repo, ["check"])).stdout, /Stale: Sales tax[^]*the file is gone/);
});

Deno.test("a line that has a twin is stale when it changes, not moved to the twin", async () => {
  const source = (first) => `function a() {\n  ${first}\n}\nfunction b() {\n  return null;\n}\n`;
  using notes = openPanels({ "a.ts": source("return null;") });
  await notes.write(panelWith("[it](a.ts#L2)"));
  const state = async () => Object.values((await notes.checked()).panels[0].citations)[0];
  notes.repo.write({ "a.ts": `function z() {\n  return null;\n}\n${source("return null;")}` });
  equal((await state()).start, 5);
  notes.repo.write({ "a.ts": source("return 1;") });
  deepEqual((await state()).diff, ["-  return null;", "+  return 1;"]);
});

Deno.test("a panel written by hand is checked too, and only confirming one freshens it", async () => {
  using notes = openPanels();
  const { repo, explorer } = notes;
  repo.write({
    ".explorer/panels/mine.json": JSON.stringify({
      subject: "util",
      title: "Mine",
      markdown: "[`round`](util/money.ts#L1) [`floor`](util/money.ts#L1)",
    }),
  });
  const [mine] = (await notes.checked()).panels;
  deepEqual(Object.values(mine.citations).map(({ status }) => status), ["fresh", "broken"]);
  const first = async () => Object.values((await notes.checked()).panels.find(({ id }) => id === "mine").citations)[0];
  repo.write({ "util/money.ts": `\n${SHOP["util/money.ts"]}` });
  deepEqual([(await first()).status, (await first()).start], ["moved", 2]);
  repo.write({ "util/money.ts": SHOP["util/money.ts"].replace("round(amount: number)", "round(amount)") });
  equal((await first()).status, "changed");

  const { id } = await notes.write(TAX_PANEL);
  repo.write({ "core/tax.ts": SHOP["core/tax.ts"].replace("1 + RATE", "RATE") });
  const find = async () => (await notes.checked()).panels.find((panel) => panel.id === id);
  await explorer.panelEditor.edit(id, (await find()).revision, { title: "Tax", markdown: TAX_PANEL.markdown });
  equal((await find()).freshness, "stale");
  ok((await find()).editedByPerson);
  await explorer.panelEditor.confirm(id);
  equal((await find()).freshness, "fresh");
});

Deno.test("a page gets the panels before the compiler has checked their calls", async () => {
  using notes = openPanels();
  await notes.write(
    panelWith("", [{ type: "diagram", arrows: [{ from: "core", to: "util/money.ts#round", kind: "calls" }] }]),
  );
  using later = new Explorer(notes.repo);
  const statuses = [];
  using _ = later.panels.subscribe(({ changed }) =>
    statuses.push(...changed.map(({ arrows }) => Object.values(arrows)[0].status))
  );
  await later.panels.current();
  deepEqual(statuses, ["checking", "holds"]);
});
