import { existsSync } from "node:fs";
import { join } from "node:path";
import { nameOf } from "../protocol/paths.ts";
import type { Repo } from "./repo.ts";

/** The largest source files that people write, such as a compiler's checker, are about 3 MB. */
export const MAX_FILE_BYTES = 5_000_000;

const SECRET = new RegExp(
  String.raw`^\.env(rc)?($|[.-])|\.env$|^\.dev\.vars|^\.(npmrc|netrc|pgpass|pypirc|git-credentials)$` +
    String.raw`|^id_(rsa|dsa|ecdsa|ed25519)$|\.(pem|key|p12|pfx|jks|keystore)$`,
  "i",
);
const NOT_SECRET = /\.(example|sample|template|[mc]?[jt]sx?)$/i;

/** A file whose text is not to be had. `reason` completes "Cannot read the file: …". */
export class Unreadable extends Error {
  constructor(path: string, readonly reason: string) {
    super(`Cannot read "${path}": ${reason}`);
  }
}

/** Refuses a file by its name and size, before any of it is read. */
export function checkReadable(path: string, bytes: number): void {
  const name = nameOf(path);
  if (SECRET.test(name) && !NOT_SECRET.test(name)) throw new Unreadable(path, "it may hold secrets");
  if (bytes > MAX_FILE_BYTES) throw new Unreadable(path, `it is larger than ${MAX_FILE_BYTES / 1e6} MB`);
}

/** A file's bytes as text, without a byte order mark. */
export function toText(path: string, bytes: Uint8Array): string {
  const text = new TextDecoder().decode(bytes);
  const start = text.slice(0, 8000);
  // Git calls a file binary for one NUL, but a script may have one in a string.
  if (start.includes("\0") && start.replace(/[^\p{Cc}\uFFFD]|\s/gu, "").length > start.length / 20) {
    throw new Unreadable(path, "it is binary, or text that is not UTF-8");
  }
  return text;
}

function reasonOf(error: unknown): string {
  const code = error instanceof Error && "code" in error ? error.code : undefined;
  if (code === "ENOENT" || code === "ENOTDIR") return "it no longer exists";
  if (code === "EACCES" || code === "EPERM") return "permission is denied";
  return `the system says ${code ?? error}`;
}

function read(path: string, locate: () => string): string {
  try {
    const real = locate();
    const stats = Deno.lstatSync(real);
    // Opening a FIFO would wait for ever.
    if (!stats.isFile) throw new Unreadable(path, "it is not a regular file");
    checkReadable(path, stats.size);
    return toText(path, Deno.readFileSync(real));
  } catch (error) {
    throw error instanceof Unreadable ? error : new Unreadable(path, reasonOf(error));
  }
}

/** The text of a file that the caller knows to be listed. No link is followed: one could lead to an unlisted file. */
export function readSource(repo: Pick<Repo, "root">, path: string): string {
  return read(path, () => {
    const full = join(repo.root, path);
    const real = Deno.realPathSync(full);
    // Some file systems give the real path in another letter case or Unicode form than git has it.
    if (real !== full && real.normalize().toLowerCase() !== full.normalize().toLowerCase()) {
      throw new Unreadable(path, "it is reached through a symbolic link");
    }
    return full;
  });
}

/** The text of a config, if it exists. It may be unlisted, as an installed tsconfig is, so it must never be shown. */
export function readConfig(repo: Repo, path: string): string | undefined {
  const full = join(repo.root, path);
  return existsSync(full) ? read(path, () => Deno.realPathSync(full)) : undefined;
}
