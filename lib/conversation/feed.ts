import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Feed } from "../async/feed.ts";
import { coalesce } from "../async/serial.ts";
import type { LiveGraph } from "../graph/mod.ts";
import { currentSubject, type Panels } from "../panels/mod.ts";
import type { ConversationPush, Thread } from "../protocol/conversation.ts";
import type { Subject } from "../protocol/subject_schema.ts";
import { watchFolder } from "../repo/watch/mod.ts";
import { messageOf } from "../text/words.ts";
import type { Conversation } from "./conversation.ts";
import type { Dispatcher } from "./dispatcher.ts";
import { sessionsFolder } from "./sessions.ts";

/** A burst of writes by other processes costs one reading of the folder. This process's own are pushed at once. */
const SETTLE_MS = 100;

interface Sources {
  graph: LiveGraph;
  panels: Panels;
  conversation: Conversation;
  dispatcher: Dispatcher;
}

/** The threads and the session as a page follows them, with what other processes on the repo do. */
export function conversationFeed({ graph, panels, conversation, dispatcher }: Sources): Feed<ConversationPush> {
  const { repo } = conversation;
  return {
    subscribe(listener): Disposable {
      const stored = new Map<string, Thread>();
      const pushed = new Map<string, Thread>();
      /** Where each thread's subject is now. */
      const subjects = new Map<string, Subject>();
      let problems: string[] = [];
      let timer: ReturnType<typeof setTimeout> | undefined;

      function tell(threads: Thread[], whole = false): void {
        for (const thread of threads) stored.set(thread.id, thread);
        const changed = threads.map((thread) => ({ ...thread, subject: subjects.get(thread.id) ?? thread.subject }))
          .filter((thread) => !isDeepStrictEqual(thread, pushed.get(thread.id)));
        for (const thread of changed) pushed.set(thread.id, thread);
        listener({ type: "threads", whole, changed, problems });
      }

      const followSubjects = coalesce(async () => {
        // A scan that fails is shown in the page, and the threads stay where they are.
        const code = stored.size > 0 ? await panels.scannedCode().catch(() => undefined) : undefined;
        if (!code) return;
        for (const { id, subject, memory } of stored.values()) {
          subjects.set(id, await currentSubject(code, subject, memory));
        }
        const moved = [...stored.values()].filter(({ id }) =>
          subjects.has(id) && !isDeepStrictEqual(subjects.get(id), pushed.get(id)?.subject)
        );
        if (moved.length > 0) tell(moved);
      });

      function refresh(whole = false): void {
        timer = undefined;
        try {
          const read = conversation.store.readAll();
          problems = read.problems;
          tell(read.threads, whole);
          listener({ type: "session", session: dispatcher.state() });
          if (read.threads.some(({ id }) => !subjects.has(id))) followSubjects();
        } catch (error) {
          problems = [`Cannot read the threads: ${messageOf(error)}`];
          tell([], whole);
        }
      }

      function refreshSoon(): void {
        timer ??= setTimeout(refresh, SETTLE_MS);
      }

      refresh(true);
      const resources = new DisposableStack();
      resources.defer(() => clearTimeout(timer));
      resources.use(conversation.changes.add((thread) => tell([thread])));
      resources.use(dispatcher.changes.add(() => refresh()));
      resources.use(graph.onFiles(followSubjects));
      for (const folder of [conversation.store.folder, sessionsFolder(repo)]) {
        resources.use(watchFolder({ platform: repo.platform, top: dirname(folder), folder }, refreshSoon));
      }
      return resources;
    },
  };
}
