import { accessSync, constants, statSync } from "node:fs";
import { basename, delimiter, isAbsolute, join, resolve } from "node:path";

const WINDOWS = Deno.build.os === "windows";

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** A program's full path. The current folder is never searched, as Windows would: it may be the explored repo. */
export function findProgram(name: string): string | undefined {
  const folders = (Deno.env.get("PATH") ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  const places = basename(name) === name ? folders.map((folder) => join(folder, name)) : [resolve(name)];
  const endings = WINDOWS && !/\.(exe|cmd)$/i.test(name) ? [".exe", ".cmd"] : [""];
  return places.flatMap((place) => endings.map((ending) => place + ending)).find(isProgram);
}

/** A command as the user would type it into a shell. */
export function commandLine(words: string[]): string {
  return words.map((word) => {
    if (WINDOWS) return /^[\w@:=+./\\-]+$/.test(word) ? word : `"${word}"`;
    return /^[\w@:=+./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  }).join(" ");
}
