import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { boxAt, mapDrawn, medianOf, now, readMap, untilPainted } from "./support.ts";

const ROUNDS = 7;
const PAUSE_MS = 350;

/** Times what a user does in an open page, each from its cause to the frame that shows its result. */
export async function timePageActions(page, claude, root, scripts) {
  const boxes = (await readMap(page)).boxes.filter(({ kind }) => kind !== "file");
  const each = (measure) => medianOf(ROUNDS, async (round) => (await setTimeout(PAUSE_MS), measure(round)));
  const script = (round) => scripts[Math.floor(scripts.length * (round + 0.5) / ROUNDS)];
  const search = page.getByRole("combobox", { name: "Search" });
  await page.evaluate(() => globalThis.probe.longTasks.length = 0);
  const times = {};

  times.Select = await each(async (round) => {
    const at = await boxAt(page, boxes[round % boxes.length].id);
    await page.mouse.move(...at);
    await setTimeout(100);
    const { sinceInput } = await untilPainted(page, ".inspector-body", "", () => page.mouse.click(...at));
    await page.keyboard.press("Escape");
    return sinceInput;
  });

  times["Search keystroke"] = await each(async (round) => {
    const name = script(round).split("/").at(-1).slice(0, 2 + round % 3);
    await search.fill(name.slice(0, -1));
    await setTimeout(PAUSE_MS);
    await page.keyboard.press(name.at(-1));
    const { at, input } = await page.evaluate(() => globalThis.probe.typed);
    return at - input;
  });
  await search.fill("");

  times["Open a folder"] = await each(async (round) => {
    const at = await boxAt(page, boxes[round % boxes.length].id);
    const { sinceInput } = await untilPainted(
      page,
      ".breadcrumb span:nth-child(2)",
      "",
      () => page.mouse.dblclick(...at),
    );
    await page.locator(".breadcrumb button").first().click();
    await mapDrawn(page);
    return sinceInput;
  });

  await search.fill(script(0));
  await page.keyboard.press("Enter");
  await mapDrawn(page);
  const questions = [];
  times["Comment to event"] = await each(async () => {
    await page.getByRole("textbox", { name: "Comment" }).fill("What is this?");
    const arrived = new Promise((resolve) =>
      claude.client.fallbackNotificationHandler = ({ params }) => Promise.resolve(resolve([now(), params]))
    );
    await page.keyboard.press("Enter");
    const [at, { meta }] = await arrived;
    questions.push(meta.question_id);
    return at - await page.evaluate(() => globalThis.probe.input);
  });

  times["Tool call to painted panel"] = await each(async (round) => {
    const panel = {
      subject: script(0),
      question_id: questions[round],
      title: `Round ${round}`,
      markdown: `It starts [here](<${script(0)}#L1>).`,
    };
    return (await untilPainted(page, ".panel h3", panel.title, () => claude.call("write_panel", panel))).sinceStart;
  });

  times["Save to updated map"] = await each(async () => {
    const lines = Number((await page.locator(".eyebrow").textContent()).replace(/\D/g, ""));
    const path = join(root, script(0));
    const save = () => writeFileSync(path, `import "./missing${lines}";\n${readFileSync(path, "utf8")}`);
    const grown = `${(lines + 1).toLocaleString("en")} lines`;
    return (await untilPainted(page, ".eyebrow", grown, save)).sinceStart;
  });

  times["Open source"] = await each(async () => {
    const { sinceInput } = await untilPainted(
      page,
      ".source-lines",
      "",
      () => page.getByRole("button", { name: "Source", exact: true }).click(),
    );
    await page.keyboard.press("Escape");
    return sinceInput;
  });

  times["Longest main-thread task"] = Math.max(0, ...await page.evaluate(() => globalThis.probe.longTasks));
  return times;
}
