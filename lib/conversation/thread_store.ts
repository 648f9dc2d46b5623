import { join } from "node:path";
import * as z from "zod";
import { messageOf } from "../text/words.ts";
import { type Thread, THREAD_VERSION, threadSchema } from "../protocol/conversation.ts";
import { parseJson, parseStored } from "../protocol/parse.ts";
import { JsonFolder, type Repo, StateLock, writeAtomically } from "../repo/mod.ts";

function parseThread(text: string, action: string): Thread {
  return parseStored(threadSchema, THREAD_VERSION, parseJson(z.unknown(), text, action), action);
}

/**
 * One file a thread, in the state folder. They are outside the repo so that a clone cannot ship "questions" that
 * would reach Claude in the user's name.
 */
export class ThreadStore {
  readonly #files: JsonFolder<Thread>;
  readonly #lock: StateLock;

  constructor(repo: Repo) {
    this.#files = new JsonFolder(join(repo.stateDir, "threads"), "thread", parseThread);
    this.#lock = new StateLock(repo, "threads");
  }

  get folder(): string {
    return this.#files.folder;
  }

  read(id: string): Thread | undefined {
    const loaded = /^\w{1,40}$/.test(id) ? this.#files.read(id) : undefined;
    if (loaded && "problem" in loaded) throw new Error(loaded.problem);
    return loaded?.value;
  }

  /** Oldest first. An unchanged thread is the same object as last time. */
  readAll(): { threads: Thread[]; problems: string[] } {
    const all = [...this.#files.readAll().values()];
    return {
      threads: all.flatMap((loaded) => "value" in loaded ? [loaded.value] : [])
        .sort((a, b) => a.questions[0].askedAt - b.questions[0].askedAt),
      problems: all.flatMap((loaded) => "problem" in loaded ? [loaded.problem] : []),
    };
  }

  /** Reads, changes and writes a thread as one step among all processes, which is what makes a claim atomic. */
  update(id: string, change: (thread: Thread | undefined) => Thread): Promise<Thread> {
    return this.#lock.run(async () => {
      const before = this.read(id);
      const after = change(before);
      if (after === before) return after;
      await writeAtomically(this.#files.pathOf(id), `${JSON.stringify(after)}\n`).catch((error) => {
        throw new Error(`Cannot store the thread: ${messageOf(error)}`);
      });
      return after;
    });
  }
}
