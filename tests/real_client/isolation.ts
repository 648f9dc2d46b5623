import { deepEqual, equal } from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { makeMachine } from "../launch/support.ts";

const SIOCSIFFLAGS = 0x8914n;

/** Refuses to go on outside a new network namespace, and brings its loopback up, as `ip link set lo up` would. */
export function enterIsolation() {
  const devices = Deno.readTextFileSync("/proc/self/net/dev").split("\n").slice(2, -1).map((line) =>
    line.split(":")[0].trim()
  );
  deepEqual([Deno.networkInterfaces(), devices.includes("lo")], [[], true], 'Run this through "deno task real-client"');
  const libc = Deno.dlopen("libc.so.6", {
    socket: { parameters: ["i32", "i32", "i32"], result: "i32" },
    ioctl: { parameters: ["i32", "u64", "buffer"], result: "i32" },
  });
  // struct ifreq: the device's name, then at byte 16 its flags, of which 1 is "up".
  const request = new Uint8Array(40);
  request.set(new TextEncoder().encode("lo"));
  request[16] = 1;
  equal(libc.symbols.ioctl(libc.symbols.socket(2, 2, 0), SIOCSIFFLAGS, request), 0);
  libc.close();
}

/** A machine with a fresh home, whose `claude` is the real one and talks to the mock with a dummy key. */
export function realMachine(repo, api) {
  const { client, npm } = JSON.parse(Deno.env.get("REAL_CLIENT"));
  const machine = makeMachine(repo, { claude: false });
  symlinkSync(client, join(machine.tools, "claude"));
  machine.set(".npmrc", `offline=true\ncache=${npm.cache}\nregistry=${npm.registry}\n`);
  Object.assign(machine.env, {
    ANTHROPIC_BASE_URL: api.url,
    ANTHROPIC_API_KEY: "dummy",
    PATH: `${machine.tools}:/usr/bin:/bin`,
  });
  return Object.assign(machine, {
    /** The output of a `claude` command that must succeed. */
    async claude(...args) {
      await using run = machine.run(args, { command: ["claude"] });
      run.child.stdin.end();
      equal(await run.status, 0, run.output());
      return run.output();
    },
  });
}
