import { performance as clock } from "node:perf_hooks";
import { median } from "../support/mod.ts";

export { boxAt, launchBrowser, mapDrawn, readMap } from "../../tests/support/browser.ts";
export { playClaude } from "../../tests/support/claude.ts";
export { connectPage } from "../../tests/support/socket.ts";

/** Milliseconds on a clock that the page shares. */
export function now() {
  return clock.timeOrigin + clock.now();
}

/** What `playClaude` needs to know of a benchmark's repo. */
export function inScratch({ root }, { folder, env }) {
  return { root, scratch: folder, env };
}

export async function medianOf(rounds, measure) {
  const samples = [];
  for (let round = 0; round < rounds; round++) samples.push(await measure(round));
  return median(samples);
}

/** Has the page keep the time of its last input event, and its long tasks. */
export function instrument(page) {
  return page.addInitScript(() => {
    const probe = globalThis.probe = { input: 0, longTasks: [], now: () => performance.timeOrigin + performance.now() };
    for (const type of ["mouseup", "keydown"]) {
      addEventListener(type, (event) => probe.input = performance.timeOrigin + event.timeStamp, true);
    }
    new PerformanceObserver((list) => probe.longTasks.push(...list.getEntries().map(({ duration }) => duration)))
      .observe({ type: "longtask" });
    /** Resolves after the first frame in which an element has a text. */
    probe.painted = (selector, text) =>
      new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error(`${selector} never showed "${text}"`)), 30_000);
        const holds = () =>
          [...document.querySelectorAll(selector)].some(({ textContent }) => textContent.includes(text));
        const observer = new MutationObserver(() => {
          if (!holds()) return;
          observer.disconnect();
          resolve(probe.nextFrame());
        });
        observer.observe(document, { subtree: true, childList: true, characterData: true });
      });
    probe.nextFrame = () =>
      new Promise((resolve) =>
        requestAnimationFrame(() => setTimeout(() => resolve({ at: probe.now(), input: probe.input })))
      );
    addEventListener("input", () => probe.typed = probe.nextFrame());
    probe.firstBoxes = probe.painted("[role=treeitem]", "").catch(() => {/* Only the launch is timed by it. */});
  });
}

/** Does something, and gives the times at which it began, reached the page as input, and was painted. */
export async function untilPainted(page, selector, text, act) {
  await page.evaluate(([selector, text]) => void (globalThis.probe.next = globalThis.probe.painted(selector, text)), [
    selector,
    text,
  ]);
  const began = now();
  await act();
  const { at, input } = await page.evaluate(() => globalThis.probe.next);
  return { sinceStart: at - began, sinceInput: at - input };
}

/** A process's resident memory in megabytes, its peak, and the milliseconds of processor time it has used. Linux only. */
export function usageOf(pid) {
  const status = Deno.readTextFileSync(`/proc/${pid}/status`);
  const [resident, peak] = ["VmRSS", "VmHWM"].map((name) =>
    Math.round(new RegExp(`${name}:\\s*(\\d+)`).exec(status)[1] / 1024)
  );
  const fields = Deno.readTextFileSync(`/proc/${pid}/stat`).split(") ")[1].split(" ");
  return { resident, peak, processor: (Number(fields[11]) + Number(fields[12])) * 10 };
}
