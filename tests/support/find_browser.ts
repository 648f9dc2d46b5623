import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const PLACES = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

/** `CHROME_PATH`, an installed Chrome or Chromium, or Playwright's own download. */
export function findBrowser() {
  const onPath = (Deno.env.get("PATH") ?? "").split(delimiter).flatMap((folder) =>
    NAMES.map((name) => join(folder, name))
  );
  return [Deno.env.get("CHROME_PATH"), ...onPath, ...PLACES, chromium.executablePath()].find((path) =>
    path && existsSync(path)
  );
}
