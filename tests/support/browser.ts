import { deepEqual, equal, ok } from "node:assert/strict";
import { chromium } from "playwright-core";
import { findBrowser } from "./find_browser.ts";
import { eventually } from "./wait.ts";

/** A real Chromium. Disposing it fails the test if any of its pages threw or broke its security policy. */
export async function launchBrowser() {
  const browser = await chromium.launch({ executablePath: findBrowser(), args: ["--disable-gpu", "--disable-quic"] });
  const faults = [];
  return {
    /** Opens a link in a new profile, and waits for the map unless told not to. */
    async open(
      link,
      { width = 1440, height = 900, colorScheme = "light", deviceScaleFactor, drawn = true, prepare } = {},
    ) {
      const context = await browser.newContext({ viewport: { width, height }, colorScheme, deviceScaleFactor });
      context.setDefaultTimeout(20_000);
      context.on("weberror", (error) => faults.push(error.error().stack));
      context.on(
        "console",
        (message) => /Content.Security.Policy|style property/i.test(message.text()) && faults.push(message.text()),
      );
      const page = await context.newPage();
      await prepare?.(page);
      await page.goto(link);
      if (drawn) await mapDrawn(page);
      return page;
    },
    async [Symbol.asyncDispose]() {
      await browser.close();
      deepEqual(faults, []);
    },
  };
}

export async function mapDrawn(page) {
  await page.getByRole("treeitem").first().waitFor({ state: "attached" });
  await page.getByText("Scanning imports").waitFor({ state: "detached" });
  await mapStill(page);
}

/** Waits until no box is about to move. A pane that has just opened resizes the map in the next frame. */
async function mapStill(page) {
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  await page.locator("[data-testid=map][aria-busy=false]").waitFor({ state: "attached" });
}

/** What Cytoscape has drawn, in pixels from the corner of the map. */
export function readMap(page) {
  return page.getByTestId("map").evaluate((container) => {
    const { cy } = container._cyreg;
    const common = (each) => ({ ...each.data(), classes: each.classes() });
    return {
      width: cy.width(),
      height: cy.height(),
      zoom: cy.zoom(),
      pan: cy.pan(),
      frames: cy.nodes(":parent").map(common),
      boxes: cy.nodes(":childless").map((node) => ({
        ...common(node),
        ...node.renderedPosition(),
        bounds: node.renderedBoundingBox({ includeOverlays: false }),
        fontSize: node.numericStyle("font-size") * cy.zoom(),
      })),
      edges: cy.edges().map((edge) => ({
        ...common(edge),
        middle: edge.renderedMidpoint(),
      })),
    };
  });
}

/** Where a box is in the window, once it is drawn. */
export async function boxAt(page, id) {
  return await eventually(async () => {
    await mapStill(page);
    const corner = await page.getByTestId("map").boundingBox();
    const box = (await readMap(page)).boxes.find((box) => box.id === id);
    ok(box, `no box ${id}`);
    return [corner.x + box.x, corner.y + box.y];
  });
}

export async function clickBox(page, id) {
  await page.mouse.click(...await boxAt(page, id));
}

/** Goes to the best match. Enter may wait for the server's matches, and the box empties when it has acted. */
export async function search(page, text) {
  const box = page.getByRole("combobox", { name: "Search" });
  await box.fill(text);
  await page.keyboard.press("Enter");
  await eventually(async () => equal(await box.inputValue(), "", `nothing was found for ${text}`));
}

export async function comment(page, text) {
  await page.getByRole("textbox", { name: "Comment" }).fill(text);
  await page.getByRole("button", { name: "Send", exact: true }).click();
}
