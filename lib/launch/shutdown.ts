import type { Platform } from "./programs.ts";

/** The process id of the Node launcher, which cannot pass on a SIGKILL. */
const LAUNCHER_VARIABLE = "CODEBASE_EXPLORER_LAUNCHER";
const LAUNCHER_CHECK_MS = 400;

type Ending = "SIGINT" | "SIGTERM" | "SIGHUP" | "SIGBREAK";

export function endingsOn(os: Platform): Ending[] {
  return os === "windows" ? ["SIGINT", "SIGBREAK"] : ["SIGINT", "SIGTERM", "SIGHUP"];
}

/** Calls back whenever the process is asked to end. Losing the launcher counts as a hang-up. */
export function onSignal(listener: (signal: Ending) => void): void {
  for (const signal of endingsOn(Deno.build.os)) Deno.addSignalListener(signal, () => listener(signal));
  const launcher = Deno.ppid;
  if (Deno.env.get(LAUNCHER_VARIABLE) !== String(launcher)) return;
  const timer = setInterval(() => {
    if (Deno.ppid === launcher) return;
    clearInterval(timer);
    listener("SIGHUP");
  }, LAUNCHER_CHECK_MS);
}

/** Resolves when the process is asked to end. */
export function untilSignal(): Promise<void> {
  return new Promise((resolve) => onSignal(() => resolve()));
}
