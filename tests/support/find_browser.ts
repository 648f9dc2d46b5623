import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** It has Chromium's engine, and builds no browser window around each page, which takes over a second of CPU. */
export const SHELL = "chromium-headless-shell";
const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const PLACES = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

function firstInstalled(chosen, names, places) {
  const onPath = (Deno.env.get("PATH") ?? "").split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name))
  );
  return [chosen, ...onPath, ...places].find((path) => path && existsSync(path));
}

/** `CHROME_PATH`, an installed Chrome or Chromium, or Playwright's own download. */
function findWholeBrowser() {
  return firstInstalled(Deno.env.get("CHROME_PATH"), NAMES, [...PLACES, chromium.executablePath()]);
}

/** `CHROME_PATH`, or the installed shell. */
export function findShell() {
  return firstInstalled(Deno.env.get("CHROME_PATH"), [SHELL], []);
}

/** Whether speed counts for more than having the browser that users have, as it does not in a benchmark. */
export function prefersShell() {
  return Deno.env.has("PREFER_HEADLESS_SHELL");
}

export function findBrowser() {
  return prefersShell() ? findShell() ?? findWholeBrowser() : findWholeBrowser() ?? findShell();
}

/** `FIREFOX_PATH`, or an installed Firefox. */
export function findFirefox() {
  return firstInstalled(Deno.env.get("FIREFOX_PATH"), ["firefox-esr", "firefox"], [
    "/Applications/Firefox.app/Contents/MacOS/firefox",
    "C:\\Program Files\\Mozilla Firefox\\firefox.exe",
  ]);
}
