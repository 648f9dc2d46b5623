import { deepEqual, equal, match, ok } from "node:assert/strict";
import { boxAt, clickBox, comment, mapDrawn, readMap, search } from "../support/browser.ts";
import { withPage } from "../support/explorer.ts";
import { GROUPED } from "../support/shapes.ts";
import { eventually } from "../support/wait.ts";

const HOOKS = ["useA", "useB", "useC", "useD", "useE"].map((name) => `hooks/${name}.ts`);

async function boxLabelled(page, label) {
  await mapDrawn(page);
  const { boxes } = await readMap(page);
  const box = boxes.find((box) => box.label === label);
  ok(box, `no ${label} among ${boxes.map(({ label }) => label)}`);
  return box;
}

const idsOf = async (page, name = "box") =>
  (await readMap(page)).boxes.filter(({ classes }) => classes.includes(name)).map(({ id }) => id).sort();

Deno.test("a group is a subject, and what is drawn is true", async (t) => {
  const stored = { version: 1, subject: HOOKS.join(", "), title: "Old hooks", markdown: "Listed one by one." };
  await using session = await withPage({
    files: { ...GROUPED, ".explorer/panels/old.json": JSON.stringify(stored) },
    prepare(repo) {
      repo.write({ "ui/part0.ts": "export {};\n", "ui/part1.ts": "export {};\n" });
      repo.commit();
    },
  });
  const { repo, claude, page } = session;
  const details = page.getByRole("complementary", { name: "Details" });
  const title = details.getByRole("heading", { level: 2 });
  const crumbs = page.getByRole("navigation", { name: "Breadcrumb" });
  const assertTitle = (text) => eventually(async () => equal(await title.textContent(), text));
  const goTo = (fragment) => page.evaluate((hash) => location.hash = hash, fragment);
  const rest = await boxLabelled(page, "Rest of app");

  await t.step("an edge from a group has the group's imports, for Claude too, and keeps them when opened", async () => {
    await page.mouse.move(...await boxAt(page, rest.id));
    const { middle, weight } = await eventually(async () => {
      const edge = (await readMap(page)).edges.find(({ source, target }) => source === rest.id && target === "ui");
      ok(edge);
      return edge;
    });
    equal(weight, 3);
    const corner = await page.getByTestId("map").boundingBox();
    await clickBox(page, rest.id);
    await page.mouse.click(corner.x + middle.x, corner.y + middle.y);
    await assertTitle("Rest of app → ui");
    await page.getByRole("button", { name: "Explain this" }).click();
    const { content, meta: { subject, question_id } } = await claude.nextEvent();
    match(content, /Imports behind this edge \(3\): app\/entry0\.ts -> [^\n]*\nType-only[^\n]*\(1\)/);
    await claude.call("write_panel", { subject, question_id, title: "Why the rest needs ui", markdown: "It draws." });
    await details.getByRole("heading", { name: "Why the rest needs ui" }).waitFor();

    const { bounds } = await boxLabelled(page, "ui");
    await page.mouse.click(corner.x + bounds.x1 + 8, corner.y + bounds.y1 + 8);
    await eventually(async () => equal((await readMap(page)).frames.length, 1));
    await details.getByRole("button", { name: "Imports behind this edge 3" }).waitFor();
    await details.getByRole("button", { name: "Hidden by the map's toggles 1" }).waitFor();
    await page.goBack();
    await mapDrawn(page);
  });

  await t.step("a group and a folder say why each needs the other", async () => {
    await clickBox(page, rest.id);
    await page.keyboard.down("Shift");
    await clickBox(page, "ui");
    await page.keyboard.up("Shift");
    await details.getByRole("button", { name: "From Rest of app to ui 3" }).waitFor();
    await details.getByText("No chain of imports leads there either").waitFor();
  });

  await t.step("a group keeps its name when opened or entered, and is then the subject", async () => {
    await clickBox(page, rest.id);
    await details.getByRole("button", { name: "Open in place" }).click();
    await eventually(async () =>
      deepEqual((await readMap(page)).frames.map(({ classes }) => classes), [["frame", "selected"]])
    );
    await details.getByRole("button", { name: "Go inside" }).click();
    await crumbs.locator("[aria-current]").getByText("Rest of app").waitFor();
    await details.getByRole("button", { name: "Clear the selection" }).click();
    await details.getByText(/^group · 20 source files/).waitFor();
    await assertTitle("Rest of app");
  });

  await t.step("a parent and its child count once, and a group of two files has no why", async () => {
    await goTo(`selection={"kind":"group","paths":["ui","ui/part0.ts"]}`);
    await details.getByText("selection · 8 source files").waitFor();
    await goTo(`selection={"kind":"group","paths":["ui/{part0.ts,part1.ts}"]}`);
    await details.getByText("group · 2 source files").waitFor();
    equal(await details.getByRole("button", { name: /^From/ }).count(), 0);
  });

  await t.step("a family follows its files, and so do its notes, also one that lists them", async () => {
    await goTo("root=hooks");
    await assertTitle("hooks");
    await clickBox(page, (await boxLabelled(page, "use*")).id);
    await details.getByText("Listed one by one.").waitFor();
    await comment(page, "What are these?");
    const { content, meta: { subject, question_id } } = await claude.nextEvent();
    equal(subject, "hooks/use*");
    match(content, /Its files: hooks\/useA\.ts/);
    await claude.call("write_panel", { subject, question_id, title: "Hooks", summary: "State", markdown: "A rule." });
    repo.write({ "hooks/useF.ts": "export {};\n" });
    await details.getByText("group · 6 source files").waitFor();
    await page.getByRole("treeitem", { name: /^use\*; 6 files.*State/ }).waitFor({ state: "attached" });
    for (const text of ["A rule.", "Listed one by one.", "What are these?"]) await details.getByText(text).waitFor();

    repo.remove("hooks/useB.ts");
    await details.getByText("group · 5 source files").waitFor();
    await details.getByRole("button", { name: "Refresh" }).first().click();
    const { meta } = await claude.nextEvent();
    await claude.call("write_panel", { ...meta, title: "Hooks", markdown: "Refreshed." });
    await details.getByText("Refreshed.").waitFor();
  });

  await t.step("a double click is one step back", async () => {
    const before = page.url();
    await page.mouse.dblclick(...await boxAt(page, "ui"));
    await crumbs.locator("[aria-current]").getByText("ui").waitFor();
    await page.goBack();
    equal(page.url(), before);
  });

  await t.step("in a focus, a group opens to its own files, and Backspace goes up one level", async () => {
    await goTo("focus=ui/part0.ts");
    await page.getByText("Focus: part0.ts").waitFor();
    await mapDrawn(page);
    const all = await idsOf(page);
    const group = all.find((id) => id.startsWith("app/area0//"));
    await page.mouse.dblclick(...await boxAt(page, group));
    const files = [0, 1, 2, 3, 4, 5].map((at) => `app/area0/page${at}.ts`);
    await eventually(async () => deepEqual(await idsOf(page), [...files, "ui/part0.ts"]));
    await page.getByRole("tree").press("Backspace");
    await eventually(async () => deepEqual(await idsOf(page), all));
    await page.keyboard.press("Backspace");
    await crumbs.locator("[aria-current]").getByText("ui").waitFor();
  });

  await t.step("a commit counts once for a folder", async () => {
    await goTo("colouring=commits");
    await eventually(async () => match(await page.locator(".scale").textContent(), /Recent commits 0\s+1$/));
  });

  await t.step("a folder's value is on its own box alone", async () => {
    await claude.call("show", { values: { app: 12, ui: 3 } });
    await eventually(async () => deepEqual(await idsOf(page, "heated"), ["app", "ui"]));
    await page.mouse.dblclick(...await boxAt(page, "app"));
    await page.getByText("all of app: 12").waitFor();
    deepEqual(await idsOf(page, "heated"), []);
  });

  await t.step("a long caption and a scale leave room for the status and the buttons, at any width", async () => {
    const caption = "Everything that is touched when a page is opened, and then shared with others";
    await claude.call("show", { values: { app: 1200, ui: 3 }, legend: "errors in the last seven days", caption });
    await page.getByText(caption).waitFor();
    const wanted = page.viewportSize();
    for (const width of [420, 900, 1100, 1300, wanted.width]) {
      await page.setViewportSize({ ...wanted, width });
      const status = await page.locator(".map-status").boundingBox();
      ok(status.width > 240, `the status has ${status.width} of ${width} pixels`);
      const overflowing = await page.locator(".map-footer, .pointed, .scale").evaluateAll((parts) =>
        parts.filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.className)
      );
      deepEqual(overflowing, [], `at ${width} pixels`);
    }
  });

  await t.step("a route gives each file a box, replaces the last call, and ends with its view", async () => {
    const path = ["app/area0/page0.ts", "hooks/useA.ts", "ui/part0.ts"];
    await claude.call("show", { focus: "ui/part0.ts" });
    await page.getByText("Focus: part0.ts").waitFor();
    await claude.call("show", { path, caption: "A click's way" });
    await eventually(async () => deepEqual(await idsOf(page, "lit"), path));
    deepEqual(await idsOf(page, "selected"), []);
    await search(page, "app/area1/page1.ts");
    await page.getByText("A click's way").waitFor({ state: "detached" });
  });

  await t.step("long names stay apart, and a deep breadcrumb folds its middle", async () => {
    await page.setViewportSize({ width: 1280, height: 800 });
    await goTo("root=widgets/navigation-elements/application-menus/context-sensitive/dropdownMenu");
    await crumbs.locator("[aria-current]").getByText("dropdownMenu").waitFor();
    await mapDrawn(page);
    const labels = (await readMap(page)).boxes.map(({ fittedLabel }) => fittedLabel);
    ok(labels.some((label) => label.includes("…")) && new Set(labels).size === labels.length, labels.join());
    ok(await crumbs.locator("button").evaluateAll((all) => all.every((each) => each.scrollWidth <= each.clientWidth)));
    await crumbs.getByLabel("Folders between").selectOption("widgets");
    await crumbs.locator("[aria-current]").getByText("widgets").waitFor();
  });
});
