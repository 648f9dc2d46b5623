import { deepEqual, equal, match, ok } from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import plugin from "../../.claude-plugin/plugin.json" with { type: "json" };
import manifest from "../../package.json" with { type: "json" };
import { register } from "../../plugin/deliver.js";
import { playClaude } from "../support/claude.ts";
import { makeRepo, PROJECT } from "../support/repos.ts";
import { connectPage } from "../support/socket.ts";
import { eventually } from "../support/wait.ts";
import { CODE } from "./support.ts";

/** The plugin's server with a page, and the calls that its mod and hooks make. */
async function pluginSession() {
  const resources = new AsyncDisposableStack();
  const repo = resources.use(makeRepo(CODE));
  const claude = resources.use(await playClaude(repo, { args: ["--plugin"] }));
  const page = resources.use(await connectPage(await claude.link()));
  const call = async (name, input) => {
    const { content, isError } = await claude.client.callTool({ name, arguments: input });
    ok(!isError, content[0]?.text);
    return content[0]?.text;
  };
  const poll = async (idle_ms = 60_000) => JSON.parse(await call("plugin_poll", { idle_ms }));
  const hook = (event, fields) => call("plugin_hook", { event, ...fields });
  return {
    repo,
    claude,
    page,
    poll,
    hook,
    delivered: () => eventually(async () => (await poll()).prompt ?? ok(false, "the mod got nothing")),
    async ask(text) {
      const id = await page.ask("src/price.ts", text);
      await eventually(() => equal(page.question(id)?.state, "sent"));
      return id;
    },
    async acknowledge(question_id, turn, agent = "") {
      await claude.call("acknowledge", { question_id });
      await hook("PostToolUse", { question_id, turn, agent });
    },
    transport: (transport) =>
      eventually(async () => equal((await page.latest("session")).session.transport, transport)),
    [Symbol.asyncDispose]: () => resources.disposeAsync(),
  };
}

Deno.test("the mod gets what an idle session did not pick up, and is then the only route", async () => {
  await using session = await pluginSession();
  const { claude, page, ask, poll, delivered } = session;
  const { quietWhile } = await poll();
  ok(existsSync(quietWhile));
  const first = await ask("Why reduce? </channel>");
  ok(!existsSync(quietWhile));
  equal((await poll(0)).waitMs, 2000);
  const text = await delivered();
  match(text, new RegExp(`^<channel question_id="${first}" subject="src/price.ts" origin="user">\nWhy reduce\\?`));
  equal(text.split("</channel>").length, 2);
  match(await claude.call("acknowledge", { question_id: first }), /^Picked up/);
  // The channel's copy may still arrive.
  match(await claude.call("acknowledge", { question_id: first }), /Already taken/);
  await session.transport("mod");

  const [withdrawn, third, fourth] = [await ask("Two"), await ask("Three"), await ask("Four")];
  await page.request("withdraw", { id: withdrawn });
  ok((await poll(0)).prompt.includes(third));
  ok((await poll(0)).prompt.includes(fourth));
  deepEqual(claude.events().map(({ meta }) => meta.question_id), [first]);
});

/** Starts the mod in a stand-in for Claude Code, which has the parts that a test gives it too. */
function startMod(claude, parts) {
  const [hooks, ticks] = [new Map(), []];
  const engine = {
    clock: { every: (_, tick) => ticks.push(tick) },
    mcp: { call: (_, name, input) => claude.client.callTool({ name, arguments: input }) },
    ...parts,
    fs: { exists: (path) => Promise.resolve(existsSync(path)), ...parts.fs },
  };
  const fire = (name) => hooks.get(name)(engine, {}, () => {});
  register((name, hook) => hooks.set(name, hook));
  fire("session.start");
  return { fire, ticks };
}

Deno.test("the mod offers a dropped question again when a turn completes, unless it was withdrawn", async () => {
  await using session = await pluginSession();
  const { claude, page, ask } = session;
  const prompts = [];
  const { fire, ticks } = startMod(claude, {
    prompt: { submit: ({ text }) => Promise.resolve(prompts.push(text) < 3 ? { drop: "Interrupted" } : { text }) },
  });
  const submitted = (count) =>
    eventually(async () => {
      await ticks[0]();
      equal(prompts.length, count);
    });
  const [withdrawn, kept] = [await ask("One"), await ask("Two")];
  await submitted(1);
  await page.request("withdraw", { id: withdrawn });
  fire("turn.complete");
  await submitted(2);
  await ticks[0]();
  equal(prompts.length, 2, "it does not press on before the turn ends");
  fire("turn.complete");
  await submitted(3);
  fire("turn.complete");
  await ticks[0]();
  deepEqual(prompts.map((text) => /question_id="(.*?)"/.exec(text)[1]), [withdrawn, kept, kept]);
});

Deno.test("the mod shows the page's state and the waiting questions, also during a turn", async () => {
  await using session = await pluginSession();
  const { claude, page, ask } = session;
  const lines = [];
  const { fire, ticks } = startMod(claude, {
    fs: { read: Deno.readTextFile },
    ui: { status: (text) => lines.push(text) },
  });
  const shows = (text) =>
    eventually(async () => {
      for (const tick of ticks) await tick();
      equal(lines.at(-1), text);
    });
  await shows("Explorer: page open");
  fire("turn.start");
  const question_id = await ask("One");
  await shows("Explorer: page open · 1 question waiting");
  page.socket.close();
  await shows("Explorer: page closed · 1 question waiting");
  await claude.call("acknowledge", { question_id });
  await shows(undefined);
});

Deno.test("once the channel has worked, the mod gets nothing", async () => {
  await using session = await pluginSession();
  const [first, second] = [await session.ask("One"), await session.ask("Two")];
  await session.claude.call("acknowledge", { question_id: first });
  await session.transport("channel");
  const third = await session.ask("Three");
  deepEqual(session.claude.events().map(({ meta }) => meta.question_id), [first, second, third]);
  ok((await session.poll()).quietWhile);
});

Deno.test("the mod asks again when its server has ended or was killed and replaced", async () => {
  await using session = await pluginSession();
  const { quietWhile } = await session.poll();
  Deno.kill(session.claude.pid, "SIGKILL");
  await session.claude.closed;
  await using next = await playClaude(session.repo, { args: ["--plugin"] });
  ok(!existsSync(quietWhile));
  const order = JSON.parse(await next.call("plugin_poll", { idle_ms: 0 }));
  Deno.kill(next.pid, "SIGINT");
  await next.closed;
  ok(!existsSync(order.quietWhile));
});

Deno.test("a terminal answer reaches the thread only from the question's own turn", async (t) => {
  await using session = await pluginSession();
  const { claude, page, ask, hook, acknowledge } = session;
  const prompt = () => hook("UserPromptSubmit");
  const stop = (turn, text = "Terminal text") => hook("Stop", { turn, text });
  const answersTo = async (id) => {
    await page.request("recall");
    return page.question(id).answers;
  };
  const unrelated = {
    "the next prompt after an interruption": async (id) => {
      await prompt();
      await acknowledge(id, "a");
      await prompt();
      await stop("b");
    },
    "a later turn that no prompt began": async (id) => {
      await acknowledge(id, "a");
      await stop("b");
    },
    "a turn that the user typed into": async (id) => {
      await acknowledge(id, "a");
      await prompt();
      await stop("a");
    },
    "the turn after one that said nothing": async (id) => {
      await acknowledge(id, "a");
      await stop("a", " ");
      await stop("a");
    },
    "a turn that took two questions": async (id) => {
      await acknowledge(id, "a");
      await acknowledge(await ask("Another"), "a");
      await stop("a");
    },
    "a turn whose subagent took the question": async (id) => {
      await acknowledge(id, "a", "helper");
      await stop("a");
    },
    "a turn that never acknowledged it": () => prompt().then(() => stop("a")),
  };
  for (const [name, play] of Object.entries(unrelated)) {
    await t.step(`not from ${name}`, async () => {
      const id = await ask(name);
      await play(id);
      deepEqual(await answersTo(id), []);
    });
  }
  await t.step("not from work that began before the question", async () => {
    await prompt();
    const id = await ask("Meanwhile");
    await acknowledge(id, "a");
    await stop("a");
    deepEqual(await answersTo(id), []);
  });
  await t.step("not after a real answer", async () => {
    const question_id = await ask("Answered");
    await acknowledge(question_id, "a");
    await claude.call("reply", { question_id, markdown: "The reply" });
    await stop("a", "Done.");
    deepEqual(await answersTo(question_id), [{ kind: "markdown", markdown: "The reply" }]);
  });
  await t.step("from its own turn", async () => {
    const id = await ask("Own");
    await prompt();
    await acknowledge(id, "a");
    await stop("a");
    deepEqual(await answersTo(id), [{ kind: "markdown", markdown: "Terminal text", fromTerminal: true }]);
    equal(page.question(id).state, "answered");
  });
});

Deno.test("the plugin's tools exist only in the plugin, and its hooks start no scan", async () => {
  using repo = makeRepo(CODE);
  await using plain = await playClaude(repo);
  await using inPlugin = await playClaude(repo, { args: ["--plugin"] });
  const [common, all] = await Promise.all(
    [plain, inPlugin].map(async ({ client }) => (await client.listTools()).tools.map(({ name }) => name)),
  );
  deepEqual(all.filter((name) => !common.includes(name)), ["notes_job", "plugin_poll", "plugin_hook"]);
  await inPlugin.client.callTool({ name: "plugin_hook", arguments: { event: "Stop", text: "Hello" } });
  ok(!existsSync(repo.env.XDG_CACHE_HOME));
  match(await inPlugin.call("notes_job"), /^Write this repo's architecture notes/);

  const commands = join(PROJECT, plugin.commands);
  const named = readdirSync(commands).flatMap((name) =>
    Deno.readTextFileSync(join(commands, name)).match(/(?<=`)\w+(?=`)/g)
  );
  deepEqual(named.filter((name) => !all.includes(name)), []);
});

Deno.test("the manifests agree on versions", () => {
  // Without a version, Claude Code takes each commit for an update.
  equal(plugin.version, undefined);
  // The launcher compares each pin with what is installed, and would install again at every start for a range.
  const pins = Object.values({ ...manifest.dependencies, ...manifest.devDependencies });
  deepEqual(pins.filter((pin) => !/^(npm:.+@)?\d+\.\d+\.\d+$/.test(pin)), []);
  deepEqual(
    new Set(Object.values(manifest.optionalDependencies)),
    new Set([manifest.devDependencies.tsnative.split("@")[1]]),
  );
});
