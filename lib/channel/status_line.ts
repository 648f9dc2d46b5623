import { rm } from "node:fs/promises";
import { coalesce } from "../async/serial.ts";
import { statusFile } from "../conversation/mod.ts";
import { isStranded } from "../protocol/conversation.ts";
import { writeAtomically } from "../repo/mod.ts";
import { count } from "../text/words.ts";
import type { Workspace } from "../workspace.ts";

/** The plugin is in every session, so there is no line while the explorer is not in use. */
function statusText({ home, current, openPages }: Workspace): string | undefined {
  const session = home.dispatcher.state();
  const questions = home.conversation.pending().map(({ question }) => question);
  const stranded = questions.filter((question) => isStranded(question, session)).length;
  const queued = questions.filter((question) => question.session === session.id && question.state !== "picked_up");
  const waiting = stranded + queued.length;
  if (openPages === 0 && waiting === 0) return undefined;
  const place = current === home ? "" : ` on ${current.repo.name.replace(/\p{C}/gu, "")}`;
  return [
    `Explorer: ${openPages > 0 ? `page open${place}` : "page closed"}`,
    ...waiting > 0 ? [`${count(waiting, "question")} waiting`] : [],
    // An earlier session's questions are delivered only on request.
    ...stranded > 0 ? ["/codebase-explorer:answer"] : [],
  ].join(" · ");
}

/** Keeps the page's state and the waiting questions in a file, which the mod can read while Claude is busy. */
export class StatusLine implements Disposable {
  readonly file: string;
  readonly #resources = new DisposableStack();

  constructor(workspace: Workspace) {
    const { repo, conversation } = workspace.home;
    this.file = statusFile(repo, conversation.session);
    const write = async (): Promise<void> => {
      const text = this.#resources.disposed ? undefined : statusText(workspace);
      await (text ? writeAtomically(this.file, text) : rm(this.file, { force: true }));
    };
    const update = coalesce(() => write().catch(() => {/* The page reports a state folder that cannot be used. */}));
    for (const changes of [conversation.changes, workspace.moves, workspace.pageChanges]) {
      this.#resources.use(changes.add(update));
    }
    update();
  }

  [Symbol.dispose](): void {
    this.#resources.dispose();
  }
}
