// These tests count and kill this process's compilers. Parallel test files share a process, so this one runs alone.
import { deepEqual, equal, rejects } from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { MAIN } from "../support/cli.ts";
import { makeRepo } from "../support/repos.ts";
import { eventually } from "../support/wait.ts";
import { exploreFiles, places } from "./support.ts";

// Answers are remembered, so each question that must reach the compiler is about another function.
const FILES = {
  "a.ts": "export function f() {}\nf(); g(); h(); k();\nfunction g() {}\nfunction h() {}\nfunction k() {}",
};
const ignore = Deno.build.os === "windows";

/** The compilers that are running, with their parents. A zombie's command line is gone. */
function compilers() {
  return execFileSync("ps", ["-A", "-o", "pid=,ppid=,args="], { encoding: "utf8" }).split("\n")
    .filter((row) => row.includes(" --api ")).map((row) => row.trim().split(/\s+/, 2).map(Number));
}

function childrenOf(parent) {
  return compilers().filter(([, ppid]) => ppid === parent).map(([pid]) => pid);
}

/** The one that parses and the one that holds the program. */
function bothChildrenOf(parent) {
  return eventually(() => {
    const children = childrenOf(parent);
    equal(children.length, 2);
    return children;
  });
}

function signal(pids, name) {
  for (const pid of pids) Deno.kill(pid, name);
}

Deno.test("the compiler starts late, is replaced when it dies, and ends with its owner", { ignore }, async () => {
  await eventually(() => deepEqual(childrenOf(Deno.pid), []));
  using explorer = exploreFiles(FILES);
  const { symbols } = explorer;
  deepEqual(childrenOf(Deno.pid), []);
  await symbols.callers("f");
  const idle = await bothChildrenOf(Deno.pid);
  signal(idle, "SIGKILL");
  deepEqual(places((await symbols.callers("g")).sites), ["a.ts:2"]);

  // Stopped first, it dies with the question in its hands.
  const busy = await bothChildrenOf(Deno.pid);
  deepEqual(busy.filter((pid) => idle.includes(pid)), []);
  signal(busy, "SIGSTOP");
  const answer = symbols.callers("h");
  await symbols.callers("g");
  signal(busy, "SIGKILL");
  deepEqual(places((await answer).sites), ["a.ts:2"]);

  const unanswered = symbols.callers("k");
  symbols[Symbol.dispose]();
  await rejects(unanswered, /closing/);
  await eventually(() => deepEqual(childrenOf(Deno.pid), []));
});

Deno.test("a compiler that hangs fails its question, and the next one gets a new compiler", { ignore }, async () => {
  await eventually(() => deepEqual(childrenOf(Deno.pid), []));
  using explorer = exploreFiles(FILES, { deadlineMs: 5000 });
  await eventually(() => explorer.symbols.callers("f"));
  const hung = await bothChildrenOf(Deno.pid);
  signal(hung, "SIGSTOP");
  await rejects(explorer.symbols.callers("g"), /Cannot answer: the compiler took more than 5 seconds/);
  await eventually(() => deepEqual(childrenOf(Deno.pid), []));
  deepEqual(places((await eventually(() => explorer.symbols.callers("g"))).sites), ["a.ts:2"]);
});

Deno.test("the compiler does not outlive a kill -9 of the explorer", { ignore }, async () => {
  const many = Array.from({ length: 400 }, (_, at) => [`m${at}.ts`, `import { f } from "./a";\n${"f();".repeat(200)}`]);
  using repo = makeRepo({ ...FILES, ...Object.fromEntries(many) });
  const child = new Deno.Command(Deno.execPath(), {
    args: [...MAIN, "callers", "f", "--repo", repo.root],
    env: repo.env,
    stdout: "null",
    stderr: "null",
  }).spawn();
  const started = await bothChildrenOf(child.pid);
  child.kill("SIGKILL");
  await child.status;
  await eventually(() => equal(compilers().some(([pid]) => started.includes(pid)), false));
});
