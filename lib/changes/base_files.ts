import type { Content, Overlay, Snapshot } from "../graph/mod.ts";
import type { ChangedFile } from "../protocol/changes.ts";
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

interface BaseContent extends Content {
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

/** What turns the work tree back into the base. */
export function overlayOf(files: ChangedFile[], contents: Map<string, BaseContent>, workTree: Snapshot): Overlay {
  // A sparse checkout may lack a file's new content, and a partial clone its old. Its imports then count as the same.
  const comparable = files.filter(({ file, status }) =>
    status !== "modified" || (workTree.files.has(file) && contents.get(file)?.isKnown !== false)
  );
  return new Map([
    ...comparable.map(({ file }) => [file, undefined] as const),
    ...comparable.map(({ file, was = file }) => [was, contents.get(was)] as const),
  ]);
}
