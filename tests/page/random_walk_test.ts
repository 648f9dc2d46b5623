import { deepEqual, equal, ok } from "node:assert/strict";
import fc from "fast-check";
import { mapDrawn, readMap, search } from "../support/browser.ts";
import { withPage } from "../support/explorer.ts";
import { GROUPED } from "../support/shapes.ts";
import { SHOP, TAX_PANEL } from "../support/shop.ts";
import { eventually } from "../support/wait.ts";

const SEED = Number(Deno.env.get("SEED") ?? 20270104);
const STEPS = Number(Deno.env.get("STEPS") ?? 50);
const FILES = { ...GROUPED, ...SHOP };
/** These act outside the page. */
const AVOIDED = /Save as PNG|Copy the command|Write \d+ notes?|Refresh \d+ stale/;

const oneOf = (items, choice) => items[choice % items.length];

async function pointOnMap(page, choice, kind) {
  const corner = await page.getByTestId("map").boundingBox();
  const map = corner && await readMap(page);
  const spots = (map?.[kind] ?? []).map((each) => each.middle ?? each)
    .filter(({ x, y }) => x > 0 && y > 0 && x < map.width && y < map.height);
  const spot = oneOf(spots, choice);
  return spot && [corner.x + spot.x, corner.y + spot.y];
}

function onMap(kind, act) {
  return async ({ page }, choice) => {
    const point = await pointOnMap(page, choice, kind);
    if (point) await act(page, point);
  };
}

function pressButtonIn(selector) {
  return async ({ page }, choice) => {
    const name = await page.locator(`:is(${selector}) button:visible`).evaluateAll((buttons, [choice, avoided]) => {
      const nameOf = (button) => button.ariaLabel ?? button.textContent;
      const allowed = buttons.filter((button) => !new RegExp(avoided).test(nameOf(button)));
      const button = allowed[choice % allowed.length];
      button?.focus();
      return button && nameOf(button);
    }, [choice, AVOIDED.source]);
    if (name) await page.keyboard.press("Enter");
    return name;
  };
}

const ACTIONS = {
  click: onMap("boxes", (page, point) => page.mouse.click(...point)),
  doubleClick: onMap("boxes", (page, point) => page.mouse.dblclick(...point)),
  clickEdge: onMap("edges", (page, point) => page.mouse.click(...point)),
  shiftClick: onMap("boxes", async (page, point) => {
    await page.keyboard.down("Shift");
    await page.mouse.click(...point);
    await page.keyboard.up("Shift");
  }),
  pressInHead: pressButtonIn(".inspector-head"),
  pressInDetails: pressButtonIn(".inspector-body, .notes"),
  pressAnywhere: pressButtonIn(".shell"),
  switchPage: pressButtonIn(".tabs"),
  escape: ({ page }) => page.keyboard.press("Escape"),
  async search({ page }, choice) {
    await search(page, oneOf([...Object.keys(FILES), ...Array(20).fill(["withTax", "core/tax.ts:6"]).flat()], choice));
    await eventually(async () => equal(await page.getByRole("combobox", { name: "Search" }).inputValue(), ""));
  },
  async keyOnMap({ page }, choice) {
    if (!await page.getByTestId("map").isVisible()) return;
    for (let moves = choice % 5; moves >= 0; moves--) await page.getByRole("tree").press("ArrowDown");
    await page.keyboard.press(oneOf(["ArrowRight", "Enter", "Shift+Enter", " ", "Backspace"], choice >> 3));
  },
};

/** Adds, edits, renames or deletes a file in a group. */
function changeFile({ repo }, choice, extra) {
  const present = oneOf([...extra], choice);
  const fresh = `${oneOf(["hooks/useNew", "app/new"], choice)}${choice}.ts`;
  const kind = present ? oneOf(["add", "edit", "rename", "delete"], choice >> 2) : "add";
  const text = `import "../ui/part${choice % 8}.ts";\nexport const n${choice} = 1;\n`;
  if (kind === "add" || kind === "edit") repo.write({ [kind === "add" ? fresh : present]: text });
  if (kind === "rename") repo.rename(present, fresh);
  if (kind === "delete") repo.remove(present);
  if (kind === "rename" || kind === "delete") extra.delete(present);
  if (kind === "add" || kind === "rename") extra.add(fresh);
}

async function settled(page) {
  if (await page.getByTestId("map").isVisible()) await mapDrawn(page);
}

const historyOf = (page) =>
  page.evaluate(() => ({ place: navigation.currentEntry.index, view: JSON.stringify(history.state) }));

Deno.test(`random actions while files change show no error, keep the focus, and Back undoes them (seed ${SEED})`, async () => {
  await using session = await withPage({ files: FILES });
  const { page, claude } = session;
  await claude.call("write_panel", TAX_PANEL);
  await page.getByRole("button", { name: "Explain this" }).focus();
  const step = fc.tuple(fc.constantFrom(...Object.keys(ACTIONS)), fc.nat(9999), fc.nat(9999));
  const steps = fc.sample(fc.noBias(step), { seed: SEED, numRuns: STEPS });
  const [done, extra] = [[], new Set()];

  for (const [name, choice, other] of steps) {
    if (other % 3 === 0) changeFile(session, other, extra);
    const before = await historyOf(page);
    done.push([name, choice, await ACTIONS[name](session, choice)].join(" "));
    const story = `after ${done.slice(-4).join(", ")} at ${decodeURIComponent(page.url())}`;
    await settled(page);
    await eventually(async () => equal(await page.locator(".loading").count(), 0, `still loading ${story}`));
    // An answer about a file that has just gone may fail until the page has heard of that.
    await eventually(async () =>
      deepEqual(await page.locator(".toast.failed, p.notice.bad, .strip.bad").allTextContents(), [], `error ${story}`)
    );
    ok(await page.evaluate(() => document.activeElement !== document.body), `focus lost ${story}`);

    const after = await historyOf(page);
    ok(after.place <= before.place + 1, `more than one step of the history ${story}`);
    if (after.place === before.place || other % 3 !== 1) continue;
    await page.goBack();
    deepEqual(await historyOf(page), before, `Back went elsewhere ${story}`);
    await settled(page);
    ok(await page.evaluate(() => document.activeElement !== document.body), `focus lost on Back ${story}`);
  }
});
