import { announceSession } from "../conversation/mod.ts";
import { messageOf } from "../text/words.ts";
import type { Repo } from "../repo/mod.ts";
import { SECRET_VARIABLE } from "../web/guard.ts";
import { serveWeb, type WebServer } from "../web/mod.ts";
import { Workspace } from "../workspace.ts";
import { openBrowser } from "./browser.ts";

/** A browser that is already running has the page by then. While a slower one starts, the files can be listed. */
const BROWSER_START_MS = 300;

interface SessionOptions {
  /** 0 takes a free one. */
  port: number;
  /** Whether Claude Code spawned this process. */
  attached: boolean;
  /** What the page tells the user to run when questions do not reach Claude. */
  launchCommand: string;
  /** Where Claude Code was when the repo was chosen. */
  startFolder?: string;
}

/** A running explorer with its page. */
export interface Session extends Disposable {
  workspace: Workspace;
  web: WebServer;
  /** Opens the page in the user's browser, and says whether that worked. */
  openPage(): Promise<boolean>;
}

export async function startSession(repo: Repo, options: SessionOptions): Promise<Session> {
  const { port, attached, launchCommand, startFolder } = options;
  using resources = new DisposableStack();
  const workspace = resources.use(new Workspace(repo, startFolder));
  const outsideSecret = attached ? Deno.env.get(SECRET_VARIABLE) : undefined;
  const web = serveWeb(workspace, { port, outsideSecret, launchCommand });
  const record = {
    id: workspace.home.conversation.session,
    port: web.port,
    startedAt: Date.now(),
    attached,
    acceptsOutside: !!outsideSecret,
  };
  try {
    resources.use(await announceSession(repo, record));
  } catch (error) {
    // The map and the queries need no state folder; asking a question will say what is wrong with it.
    console.error(`Cannot write to ${repo.stateDir}: ${messageOf(error)}`);
  }
  function openPage(): Promise<boolean> {
    setTimeout(() => workspace.current.graph.preview(), BROWSER_START_MS);
    return openBrowser(web.link("user"));
  }
  const owned = resources.move();
  return { workspace, web, openPage, [Symbol.dispose]: () => owned.dispose() };
}
