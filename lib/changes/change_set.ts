import { once } from "../async/serial.ts";
import type { Content } from "../graph/mod.ts";
import type { Base, ChangedFile } from "../protocol/changes.ts";
import { blobSizes, checkReadable, MAX_FILE_BYTES, readBlobs, type Repo, toText, Unreadable } from "../repo/mod.ts";
import { type Difference, diffWorkTree } from "../repo/diff/mod.ts";
import { compareText } from "../text/words.ts";

export interface BaseContent extends Content {
  /** A partial clone may not have it. */
  isKnown: boolean;
}

/** The files that differ from a base. */
export interface ChangeSet {
  base: Base;
  /** Sorted by path. */
  files: ChangedFile[];
  /** A token for each file's content at the base, by its path there. */
  stamps: Map<string, string>;
  /** The contents themselves, read at the first call. */
  contents(): Promise<Map<string, BaseContent>>;
  caveats: string[];
}

async function baseContents(repo: Repo, differences: Difference[]): Promise<Map<string, BaseContent>> {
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

export function byPath<File extends ChangedFile>(files: File[]): File[] {
  return files.toSorted((a, b) => compareText(a.file, b.file));
}

/** How the work tree differs from a commit. */
export async function changesSince(repo: Repo, base: Base): Promise<ChangeSet> {
  const { differences, caveats } = await diffWorkTree(repo, base.commit);
  return {
    base,
    files: byPath(differences.map(({ change }) => change)),
    stamps: new Map(
      differences.flatMap(({ change: { file, was = file }, baseBlob }) => baseBlob ? [[was, baseBlob]] : []),
    ),
    contents: once(() => baseContents(repo, differences)),
    caveats,
  };
}
