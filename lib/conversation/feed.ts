import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { messageOf } from "../text/words.ts";
import type { ConversationPush, Thread } from "../protocol/conversation.ts";
import type { Feed } from "../async/feed.ts";
import { type Repo, watchFolder } from "../repo/mod.ts";
import type { Conversation } from "./conversation.ts";
import type { Dispatcher } from "./dispatcher.ts";
import { sessionsFolder } from "./sessions.ts";

/** Long enough that a burst of writes costs one reading of the folder. This process's own are told at once. */
const SETTLE_MS = 100;

/** The threads and the session as a page follows them, with what other processes on the repo do. */
export function conversationFeed(
  repo: Repo,
  conversation: Conversation,
  dispatcher: Dispatcher,
): Feed<ConversationPush> {
  return {
    subscribe(listener): Disposable {
      const told = new Map<string, Thread>();
      let problems: string[] = [];
      let timer: ReturnType<typeof setTimeout> | undefined;

      function tell(threads: Thread[], whole = false): void {
        const changed = threads.filter((thread) => !isDeepStrictEqual(thread, told.get(thread.id)));
        for (const thread of threads) told.set(thread.id, thread);
        listener({ type: "threads", whole, changed, problems });
      }

      function refresh(whole = false): void {
        timer = undefined;
        try {
          const stored = conversation.store.readAll();
          problems = stored.problems;
          tell(stored.threads, whole);
          listener({ type: "session", session: dispatcher.state() });
        } catch (error) {
          problems = [`Cannot read the threads: ${messageOf(error)}`];
          tell([], whole);
        }
      }

      refresh(true);
      const resources = new DisposableStack();
      resources.defer(() => clearTimeout(timer));
      resources.use(conversation.changes.add((thread) => tell([thread])));
      resources.use(dispatcher.changes.add(() => refresh()));
      for (const folder of [conversation.store.folder, sessionsFolder(repo)]) {
        resources.use(
          watchFolder(
            { platform: repo.platform, top: dirname(folder), folder },
            () => timer ??= setTimeout(refresh, SETTLE_MS),
          ),
        );
      }
      return resources;
    },
  };
}
