/** The process id of bin/codebase-explorer.js, which cannot pass on a SIGKILL. */
const LAUNCHER_VARIABLE = "CODEBASE_EXPLORER_LAUNCHER";
const LAUNCHER_CHECK_MS = 400;

type Ending = "SIGINT" | "SIGTERM" | "SIGHUP" | "SIGBREAK";

/** Calls back whenever the process is asked to end. Losing the launcher counts as a hang-up. */
export function onSignal(listener: (signal: Ending) => void): void {
  const signals: Ending[] = Deno.build.os === "windows" ? ["SIGINT", "SIGBREAK"] : ["SIGINT", "SIGTERM", "SIGHUP"];
  for (const signal of signals) Deno.addSignalListener(signal, () => listener(signal));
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
