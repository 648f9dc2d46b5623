import { createHash } from "node:crypto";

/** The start of a text's SHA-256. Panel files and the names of state folders hold these, so it must not change. */
export function shortHash(text: string, length = 12): string {
  return createHash("sha256").update(text).digest("hex").slice(0, length);
}

/** A quick hash for caches, which may change between releases. */
export function hashOf(text: string): string {
  return createHash("sha1").update(text).digest("base64url").slice(0, 16);
}
