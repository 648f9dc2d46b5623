import { accessSync, constants, statSync } from "node:fs";
import { basename, delimiter, isAbsolute, join, resolve } from "node:path";

export type Platform = typeof Deno.build.os;

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** A program's full path. The current folder is never searched, as Windows would: it may be the explored repo. */
export function findProgram(name: string, os: Platform = Deno.build.os): string | undefined {
  const folders = (Deno.env.get("PATH") ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  const places = basename(name) === name ? folders.map((folder) => join(folder, name)) : [resolve(name)];
  const endings = os === "windows" && !/\.(exe|cmd)$/i.test(name) ? [".exe", ".cmd"] : [""];
  return places.flatMap((place) => endings.map((ending) => place + ending)).find(isProgram);
}

/** A command as the user would type it: into PowerShell on Windows, and into a POSIX shell elsewhere. */
export function commandLine(words: string[], os: Platform = Deno.build.os): string {
  if (os !== "windows") {
    return words.map((word) => /^[\w@:=+./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`).join(" ");
  }
  // PowerShell expands nothing between single quotes, takes typographic ones for them, and runs a quoted name only after `&`.
  const line = words.map((word) =>
    /^\w[\w@:=+./\\-]*$|^--[\w=-]+$/.test(word) ? word : `'${word.replace(/['\u2018-\u201B]/g, "$&$&")}'`
  ).join(" ");
  return line.startsWith("'") ? `& ${line}` : line;
}
