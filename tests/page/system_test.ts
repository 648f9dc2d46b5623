import { deepEqual, doesNotMatch, equal, match, ok } from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { boxAt, clickBox, readMap, search } from "../support/browser.ts";
import { run } from "../support/cli.ts";
import { withPage } from "../support/explorer.ts";
import { PRODUCT } from "../support/product.ts";
import { eventually } from "../support/wait.ts";

const edgeWith = (page, name, target) =>
  eventually(async () => {
    const edge = (await readMap(page)).edges.find((one) => one.classes.includes(name) && one.target === target);
    ok(edge, `no ${name} to ${target}`);
    return edge;
  });

async function clickEdge(page, { middle }) {
  const corner = await page.getByTestId("map").boundingBox();
  await page.mouse.click(corner.x + middle.x, corner.y + middle.y);
}

Deno.test("a product's first screen shows its clients, server and services", async (t) => {
  await using session = await withPage({ files: PRODUCT, window: { width: 1280, height: 800 } });
  const { repo, claude, browser, page } = session;
  const POSTGRES = "//service/PostgreSQL";

  async function assertDiagram(page) {
    const details = page.getByRole("complementary", { name: "Details" });
    const requests = await edgeWith(page, "connection", "api");
    deepEqual([requests.source, requests.label], ["web", "6 requests"]);
    equal((await edgeWith(page, "connection", POSTGRES)).source, "store");
    const { boxes, height } = await readMap(page);
    const ys = ["web", "api", "store", POSTGRES].map((id) => boxes.find((box) => box.id === id).y);
    deepEqual(ys, ys.toSorted((a, b) => a - b));
    ok(boxes.every(({ bounds }) => bounds.y1 >= 0 && bounds.y2 <= height));
    for (const line of ["The <b>shop</b> window;", "Answers the web app;", "Keeps the orders;"]) {
      await page.getByRole("treeitem", { name: line }).waitFor({ state: "attached" });
    }
    await clickEdge(page, requests);
    await details.getByRole("button", { name: "GET /api/items/{id}" }).waitFor();
    await details.getByTitle("web/Page0.tsx:2").waitFor();
    await clickBox(page, POSTGRES);
    await details.getByRole("heading", { name: "PostgreSQL" }).waitFor();
    await details.getByTitle("store/find0.ts:2").waitFor();
  }

  await t.step("a connection lists its requests and routes, and a service its calls", () => assertDiagram(page));

  await t.step("a box is not left hovered when the view changes under the pointer", async () => {
    await page.mouse.move(...await boxAt(page, "store"));
    await page.locator(".map-status").getByText("store · 5 files").waitFor();
    await page.evaluate(() => location.hash = "root=api");
    await boxAt(page, "api/app.ts");
    await page.getByText(/^\d+ (of \d+ )?edges/).waitFor();
    await page.goBack();
    await boxAt(page, "web");
  });

  await t.step("a new service appears, and no box moves", async () => {
    const places = async () =>
      (await readMap(page)).boxes.filter(({ classes }) => classes.includes("box")).map(({ id, x, y }) => [id, x, y])
        .sort();
    const before = await places();
    repo.write({ "api/extra0.ts": `${PRODUCT["api/extra0.ts"]}fetch("https://api.stripe.com/v1");\n` });
    await edgeWith(page, "connection", "//service/Stripe");
    deepEqual(await places(), before);
  });

  await t.step("what is not known is said once, and a long reason starts folded", async () => {
    const details = page.getByRole("complementary", { name: "Details" });
    repo.write({ "README.md": "word ".repeat(110_000), "api/lost.ts": "export const lost = (url) => fetch(url);" });
    await search(page, "GET /api/x1");
    await details.getByText("No known requests.").waitFor();
    equal(await details.getByText("0 requests").count(), 0);
    await page.goto(`${page.url().split("#")[0]}#`);
    await details.getByRole("button", { name: "What could not be seen", expanded: false }).waitFor();
  });

  await t.step("a changed file's source leads to its diff", async () => {
    await search(page, "api/extra0.ts:1");
    await page.getByRole("button", { name: "Show the diff" }).click();
    await page.getByRole("region", { name: "api/extra0.ts" }).getByText("api.stripe.com").waitFor();
    await page.goto(`${page.url().split("#")[0]}#`);
  });

  await t.step("a note's summary wins, and its arrows can be shown as Claude's", async () => {
    await claude.call("write_panel", {
      subject: "store",
      title: "Store",
      summary: "Rows in, rows out",
      markdown: "It has one [`pool`](store/index.ts#L5).",
      blocks: [{ type: "diagram", arrows: [{ from: "web/Page0.tsx", to: "redis", kind: "other", label: "warms" }] }],
    });
    await page.getByRole("treeitem", { name: "Rows in, rows out" }).waitFor({ state: "attached" });
    ok((await readMap(page)).edges.every(({ classes }) => !classes.includes("claude")));
    await page.getByRole("button", { name: "Claude's arrows" }).click();
    equal((await edgeWith(page, "claude", "//service/Redis")).label, "Claude: warms");
    Deno.removeSync(repo.path(".explorer"), { recursive: true });
  });

  await t.step("both exports have the same diagram", async () => {
    const [html, markdown] = ["html", "md"].map((extension) => `${repo.scratch}/map.${extension}`);
    for (const out of [html, markdown]) await run(repo, ["export", "--out", out]);
    await assertDiagram(await browser.open(pathToFileURL(html).href, { width: 1280, height: 800 }));
    match(
      Deno.readTextFileSync(markdown),
      /subgraph Clients[^]*store<br>Keeps the orders[^]*\[\("PostgreSQL<br>database"\)\][^]*-\.->\|"6 requests"\|/,
    );
  });
});

Deno.test("the first screen says that its requests and services are on their way", async () => {
  const released = Promise.withResolvers();
  const prepare = (page) =>
    page.routeWebSocket(/./, (socket) =>
      socket.connectToServer().onMessage(async (message) => {
        if (JSON.parse(message).type === "system") await released.promise;
        socket.send(message);
      }));
  await using session = await withPage({ files: PRODUCT, window: { prepare } });
  const status = session.page.getByText("Finding requests and services…");
  await status.waitFor();
  released.resolve();
  await status.waitFor({ state: "detached" });
});

Deno.test("the first scan shows no count that it does not have yet", async () => {
  const prepare = (page) =>
    page.routeWebSocket(/./, (socket) =>
      socket.connectToServer().onMessage((message) => {
        const push = JSON.parse(message);
        if (push.type !== "graph") return socket.send(message);
        const modules = push.graph.modules.map((module) => ({ ...module, lines: 0 }));
        socket.send(JSON.stringify({ ...push, graph: { ...push.graph, modules, edges: [] } }));
        socket.send(JSON.stringify({ type: "scan", progress: { done: 1200, total: 3400 } }));
      }));
  await using session = await withPage({ files: PRODUCT, window: { prepare, drawn: false } });
  const map = session.page.getByRole("region", { name: "Map" });
  await map.getByText("Scanning imports: 1,200 of 3,400 files").waitFor();
  doesNotMatch(await map.ariaSnapshot(), /\b0 (lines|edges)/);
});
