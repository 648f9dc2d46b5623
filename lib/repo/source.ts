import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Repo } from "./repo.ts";

/** The largest source files that people write, such as a compiler's checker, are about 3 MB. */
export const MAX_FILE_BYTES = 5_000_000;

/** The paths of files that usually hold credentials. */
const SECRET_PATHS = [
  /(^|\/)\.(env|envrc|flaskenv|secrets?|dev\.vars)($|[^a-z/][^/]*$)/i,
  /\.env(\.(local|dev|development|prod|production|staging|test|bak))?$/i,
  /(^|\/)[._](npmrc|yarnrc|netrc|pgpass|pypirc|git-credentials|htpasswd|sentryclirc|s3cfg|boto|vault-token)(\.[^/]*)?$/i,
  /(^|\/)(\.?bunfig\.toml|\.my\.cnf|\.dockercfg|\.terraformrc|pip\.conf|kubeconfig|local\.settings\.json)$/i,
  /(^|\/)\.(aws\/credentials|docker\/config\.json|kube\/config|cargo\/credentials(\.toml)?|gem\/credentials)$/i,
  /(^|\/)\.?(secrets?|credentials)(\.\w+)?\.(json|ya?ml|toml|ini|properties)$/i,
  /(^|\/)(client_secret|service[-_]?account)[^/]*\.json$/i,
  /(^|\/)id_(rsa|dsa|ecdsa|ed25519)[\w-]*$/i,
  /\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfvars(\.json)?|tfstate(\.backup)?)$/i,
];
/** A template to fill in, or code. */
const NOT_SECRET = /[._-](example|sample|template)(\.\w+)?$|\.([mc]?[jt]sx?|py|go)$/i;

export function mayHoldSecrets(path: string): boolean {
  return !NOT_SECRET.test(path) && SECRET_PATHS.some((pattern) => pattern.test(path));
}

/** A file whose text cannot be read. `reason` completes "Cannot read the file: …". */
export class Unreadable extends Error {
  constructor(path: string, readonly reason: string) {
    super(`Cannot read "${path}": ${reason}`);
  }
}

/** Refuses a file by its name and size, before any of it is read. */
export function checkReadable(path: string, bytes: number): void {
  if (mayHoldSecrets(path)) throw new Unreadable(path, "it may hold secrets");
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

/** What `read` gives, or nothing for a file that is binary, too large, secret or gone. */
export function ifReadable(read: () => string | undefined): string | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}

export function trySource(repo: Pick<Repo, "root">, path: string): string | undefined {
  return ifReadable(() => readSource(repo, path));
}

/** The text of a config, if it exists. It may be unlisted, as an installed tsconfig is, so it must never be shown. */
export function readConfig(repo: Repo, path: string): string | undefined {
  const full = join(repo.root, path);
  return existsSync(full) ? read(path, () => Deno.realPathSync(full)) : undefined;
}
