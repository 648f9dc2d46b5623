import type { ChangedFile } from "../../protocol/changes.ts";

/** A changed file, with what git stored for it at the base. */
export interface Difference {
  change: ChangedFile;
  /** Absent where the base has no regular file, as for a new file, a link or a submodule. */
  baseBlob?: string;
  /** Whether git had to read the file, because its entry in the index is out of date. */
  unstaged: boolean;
}

export interface WorkTreeDiff {
  differences: Difference[];
  caveats: string[];
}

const STATUSES: Record<string, ChangedFile["status"]> = { A: "added", D: "deleted", R: "renamed" };

/** Reads the output of `--raw --numstat -z`: a raw record for each file, and then its counts. */
export function parseDiff(fields: string[]): Difference[] {
  const found = new Map<string, Difference>();
  const rest = fields.values();
  const next = (): string => rest.next().value ?? "";
  for (const field of rest) {
    if (field.startsWith(":")) {
      const [baseMode, , baseId, id, [letter]] = field.slice(1).split(" ");
      const was = letter === "R" ? next() : undefined;
      const change: ChangedFile = {
        file: next(),
        status: STATUSES[letter] ?? "modified",
        ...was && { was },
        added: 0,
        removed: 0,
      };
      found.set(change.file, {
        change,
        baseBlob: baseMode.startsWith("100") ? baseId : undefined,
        unstaged: /^0+$/.test(id),
      });
    } else {
      const [, added, removed, path] = /^(\S+)\t(\S+)\t(.*)$/s.exec(field) ?? [];
      // A rename has no path here: its two paths follow as fields.
      if (!path) next();
      const change = found.get(path || next())?.change;
      if (change) Object.assign(change, { added: Number(added) || 0, removed: Number(removed) || 0 });
    }
  }
  return [...found.values()];
}
