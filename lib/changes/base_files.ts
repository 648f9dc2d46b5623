import type { Content } from "../graph/mod.ts";
import {
  blobSizes,
  checkReadable,
  type Difference,
  MAX_FILE_BYTES,
  readBlobs,
  type Repo,
  toText,
  Unreadable,
} from "../repo/mod.ts";

export interface BaseContent extends Content {
  /** A partial clone may not have it. */
  isKnown: boolean;
}

/** The changed files as they were at the base, by the path that they had there. */
export async function baseContents(repo: Repo, differences: Difference[]): Promise<Map<string, BaseContent>> {
  const sizes = await blobSizes(repo, differences.flatMap(({ baseBlob }) => baseBlob ?? []));
  const blobs = await readBlobs(repo, new Map([...sizes].filter(([, size]) => size <= MAX_FILE_BYTES)));
  return new Map(differences.flatMap(({ change: { file, was = file }, baseBlob }): [string, BaseContent][] => {
    if (!baseBlob) return [];
    const bytes = sizes.get(baseBlob) ?? 0;
    function read(): string {
      checkReadable(was, bytes);
      const blob = baseBlob && blobs.get(baseBlob);
      if (!blob) throw new Unreadable(was, "this partial clone does not have its old content");
      return toText(was, blob);
    }
    return [[was, { bytes, stamp: baseBlob, read, isKnown: sizes.has(baseBlob) }]];
  }));
}
