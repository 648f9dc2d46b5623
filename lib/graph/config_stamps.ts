import { hashOf, readConfig, type Repo } from "../repo/mod.ts";

/** Each config that was read or looked for, with a hash of the outcome. Some are unlisted, as an installed one is. */
export type ConfigStamps = [path: string, stamp: string][];

/** Reads a config, and notes the outcome even if it is an error. */
export function readStamped(repo: Repo, path: string, stamps: ConfigStamps): string | undefined {
  try {
    const text = readConfig(repo, path);
    stamps.push([path, text === undefined ? "" : hashOf(text)]);
    return text;
  } catch (error) {
    stamps.push([path, String(error)]);
    throw error;
  }
}

export function areCurrent(repo: Repo, stamps: ConfigStamps): boolean {
  return stamps.every(([path, stamp]) => {
    const now: ConfigStamps = [];
    try {
      readStamped(repo, path, now);
    } catch {
      // The error is its stamp.
    }
    return now[0][1] === stamp;
  });
}
