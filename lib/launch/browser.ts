import { spawn } from "node:child_process";
import { findProgram, type Platform } from "./programs.ts";

/** An opener that is still running after this long is taken to be the browser itself. */
const TIMEOUT_MS = 1500;

/** The command that a link is appended to, or nothing where no browser can be shown. */
export function browserCommand(
  os: Platform = Deno.build.os,
  env: Record<string, string> = Deno.env.toObject(),
): string[] | undefined {
  const { BROWSER, DISPLAY, WAYLAND_DISPLAY, WSL_DISTRO_NAME, SSH_CONNECTION } = env;
  if (BROWSER) return BROWSER === "none" ? undefined : [BROWSER];
  if (WSL_DISTRO_NAME) return ["rundll32.exe", "url.dll,FileProtocolHandler"];
  if (os === "darwin" || os === "windows") {
    if (SSH_CONNECTION) return undefined;
    return os === "darwin" ? ["open"] : ["rundll32", "url.dll,FileProtocolHandler"];
  }
  return DISPLAY || WAYLAND_DISPLAY ? ["xdg-open"] : undefined;
}

/** Says whether the link was handed to a browser. The browser shares no stream with us, and outlives us. */
export function openBrowser(link: string): Promise<boolean> {
  const [name, ...args] = browserCommand() ?? [];
  const program = name && findProgram(name);
  if (!program) return Promise.resolve(false);
  return new Promise((resolve) => {
    spawn(program, [...args, link], { stdio: "ignore", detached: true })
      .on("error", () => resolve(false))
      .on("exit", (status) => resolve(status === 0))
      .unref();
    setTimeout(() => resolve(true), TIMEOUT_MS);
  });
}
