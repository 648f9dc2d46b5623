import * as z from "zod";
import { type ChangedFile, LAST_LOOK } from "../protocol/changes.ts";
import { sameData } from "../protocol/graph_patch.ts";
import { jsonParser } from "../protocol/parse.ts";
import { findCommit, ifReadable, type Repo, StateFile, statusOf, trySource, Unreadable } from "../repo/mod.ts";
import { findBase } from "./bases.ts";
import { type BaseContent, byPath, type ChangeSet, changesSince } from "./change_set.ts";
import { diffTexts } from "./file_diff.ts";
import { versionOf } from "./file_list.ts";

/** Past this much text a look keeps only which files differed, and their diffs cannot be shown. */
const MOST_CHARACTERS = 20_000_000;

/** The work tree at one moment: a commit, and the files that differed from it. One without a `version` was deleted. */
const lookSchema = z.object({
  commit: z.string().optional(),
  files: z.array(z.object({ file: z.string(), version: z.string().optional(), text: z.string().optional() })),
});
type Look = z.infer<typeof lookSchema>;

function countedChange(file: string, status: ChangedFile["status"], before = "", now = ""): ChangedFile {
  const { added = [], removed = [] } = Object.groupBy(diffTexts(file, before, now).hunks.flat(), ({ kind }) => kind);
  return { file, status, added: added.length, removed: removed.length };
}

/** Remembers the work tree as the user saw it, outside the repo, so that it can be a base. */
export class LastLook {
  readonly #file: StateFile<Look[]>;

  constructor(private readonly repo: Repo) {
    this.#file = new StateFile(repo, "looks", jsonParser(z.array(lookSchema)));
  }

  /** Keeps the look before it too, so that a glance away and back does not empty the view. */
  async record(): Promise<void> {
    const head = await findBase(this.repo, "HEAD");
    let room = MOST_CHARACTERS;
    const files = (await changesSince(this.repo, head)).files.flatMap(
      ({ file, was, status, isData }): Look["files"] => {
        if (status === "deleted") return [{ file }];
        const text = room > 0 && !isData ? trySource(this.repo, file) : undefined;
        room -= text?.length ?? 0;
        return [{ file, version: versionOf(this.repo, file, isData), text }, ...was ? [{ file: was }] : []];
      },
    );
    await this.#file.update(async (looks = []) => {
      const [last] = looks;
      const look = { commit: head.commit, files };
      if (last && sameData(JSON.parse(JSON.stringify(look)), last)) return looks;
      // A commit of what was already seen is no new look.
      const isNews = !last || (await this.#since(last).catch(() => undefined))?.files.length !== 0;
      return [look, ...looks.slice(isNews ? 0 : 1)].slice(0, 2);
    });
  }

  /** What differs from the latest look that anything differs from. */
  async changes(): Promise<ChangeSet> {
    const [last, earlier] = this.#file.read() ?? [];
    if (!last) throw new Error(`Cannot compare with "${LAST_LOOK}": the Changes view has not been opened in this repo`);
    const changes = await this.#since(last);
    return changes.files.length === 0 && earlier ? await this.#since(earlier) : changes;
  }

  async #since({ commit, files: seen }: Look): Promise<ChangeSet> {
    if (commit && !await findCommit(this.repo, commit)) {
      throw new Error(`Cannot compare with "${LAST_LOOK}": its commit is no longer in this clone`);
    }
    const fromCommit = await changesSince(this.repo, { name: LAST_LOOK, commit });
    const [byFile, contents] = [new Map(seen.map((one) => [one.file, one])), new Map(await fromCommit.contents())];
    // A rename of which one side was seen is no longer one.
    const unseen = fromCommit.files.flatMap((changed): ChangedFile[] => {
      const { file, was } = changed;
      if (!was || (!byFile.has(file) && !byFile.has(was))) return [changed];
      const old = ifReadable(() => contents.get(was)?.read() ?? "");
      return [countedChange(was, "deleted", old), countedChange(file, "added", "", trySource(this.repo, file))];
    }).filter(({ file }) => !byFile.has(file));
    const again = seen.flatMap(({ file, version, text }): ChangedFile[] => {
      contents.delete(file);
      const isThere = statusOf(this.repo, file) !== undefined;
      const isSame = (isData: boolean): boolean => version === versionOf(this.repo, file, isData);
      if (isThere ? isSame(true) || isSame(false) : !version) return [];
      if (version) contents.set(file, contentOf(file, version, text));
      return [
        countedChange(file, !version ? "added" : isThere ? "modified" : "deleted", text, trySource(this.repo, file)),
      ];
    });
    return {
      ...fromCommit,
      files: byPath([...unseen, ...again]),
      stamps: new Map([...contents].map(([path, { stamp }]) => [path, stamp])),
      contents: () => Promise.resolve(contents),
    };
  }
}

function contentOf(file: string, stamp: string, text: string | undefined): BaseContent {
  function read(): string {
    if (text === undefined) throw new Unreadable(file, "its earlier content was not kept");
    return text;
  }
  return { bytes: text?.length ?? 0, stamp, isKnown: text !== undefined, read };
}
