import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** The shell comes first: it has the same engine, and builds no browser window around each page. */
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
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
export function findBrowser() {
  return firstInstalled(Deno.env.get("CHROME_PATH"), NAMES, [...PLACES, chromium.executablePath()]);
}

/** `FIREFOX_PATH`, or an installed Firefox. */
export function findFirefox() {
  return firstInstalled(Deno.env.get("FIREFOX_PATH"), ["firefox-esr", "firefox"], [
    "/Applications/Firefox.app/Contents/MacOS/firefox",
    "C:\\Program Files\\Mozilla Firefox\\firefox.exe",
  ]);
}
