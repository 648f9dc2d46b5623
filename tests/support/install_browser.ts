import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { findBrowser, findFirefox } from "./find_browser.ts";
import { PROJECT } from "./repos.ts";

function tryRun(program, ...args) {
  try {
    execFileSync(program, args, {
      stdio: "inherit",
      env: { ...Deno.env.toObject(), DEBIAN_FRONTEND: "noninteractive" },
    });
  } catch (error) {
    console.error(error.message);
  }
}

if (import.meta.main) {
  // The shell is worth installing beside a whole browser too, since it saves a second of CPU for each page.
  const missing = [
    ...Deno.env.has("CHROME_PATH") || findBrowser()?.endsWith("headless-shell")
      ? []
      : ["chromium-headless-shell", "fonts-dejavu-core"],
    ...findFirefox() ? [] : ["firefox-esr"],
  ];
  if (missing.length > 0 && Deno.uid() === 0 && existsSync("/etc/debian_version")) {
    tryRun("apt-get", "update", "-qq");
    tryRun("apt-get", "install", "-y", "-qq", "--no-install-recommends", ...missing);
  }
  if (!findBrowser()) {
    tryRun("node", join(PROJECT, "node_modules", "playwright-core", "cli.js"), "install", "chromium", "--no-shell");
  }
  if (!findBrowser()) {
    throw new Error("Cannot find or install a browser: install Chrome or Chromium, or set CHROME_PATH");
  }
}
