import * as z from "zod";
import { conversationFeed } from "../conversation/mod.ts";
import type { Workspace } from "../workspace.ts";
import { messageOf } from "../text/words.ts";
import { LIMITS } from "../protocol/limits.ts";
import { parseJson } from "../protocol/parse.ts";
import type { Hello, Push, Response } from "../protocol/push.ts";
import type { Trust } from "./access.ts";
import { type Handler, requestsFor } from "./requests.ts";

const requestSchema = z.object({ id: z.int(), method: z.string().max(100), params: z.unknown() });

/** Serves one page: tells it everything that is live, and answers its requests. */
export function servePage(
  socket: WebSocket,
  workspace: Workspace,
  trust: Trust,
  hello: Pick<Hello, "launchCommand" | "handoverSecret">,
): void {
  let requests = new Map<string, Pick<Handler<never, unknown>, "run">>();
  let subscriptions = new DisposableStack();
  const whileOpen = new DisposableStack();
  whileOpen.defer(() => subscriptions.dispose());
  const tellRescan = (): void => send({ type: "rescan" });

  function send(message: Push | Response): void {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  }

  async function respond(data: unknown): Promise<Response> {
    let id: number | undefined;
    try {
      if (typeof data !== "string" || data.length > LIMITS.socketMessage) {
        throw new Error(`Cannot read the message: it must be text of at most ${LIMITS.socketMessage} characters`);
      }
      const request = parseJson(requestSchema, data, "read the message");
      id = request.id;
      const handler = requests.get(request.method);
      if (!handler) throw new Error(`There is no request "${request.method}"`);
      return { type: "result", id, result: await handler.run(request.params, `accept "${request.method}"`) };
    } catch (error) {
      return { type: "error", id, message: messageOf(error) };
    }
  }

  function showCurrent(): void {
    const explorer = workspace.current;
    requests = new Map(Object.entries(requestsFor(workspace, trust)));
    subscriptions.dispose();
    subscriptions = new DisposableStack();
    const { repo, graph, panels, approvals, notes } = explorer;
    send({ type: "hello", repo: { name: repo.name, root: repo.root }, ...hello, mayApprove: trust === "user" });
    for (const feed of [graph, explorer.system, panels, conversationFeed(explorer), approvals, notes]) {
      subscriptions.use(feed.subscribe(send));
    }
    // Both are needed: a scan that a tool started reports only changed files, and a commit changes no file.
    subscriptions.use(graph.onFiles(tellRescan));
    subscriptions.use(graph.onRescan(tellRescan));
    subscriptions.use(explorer.pageMemory.changes.add(send));
    subscriptions.use(explorer.pointers.add(send));
    // The symbols warm up after the scan, so that the two do not compete.
    graph.lastScan().then(() => explorer.symbols.warmUp(), () => {/* The page has been told why the scan failed. */});
  }

  socket.onopen = () => {
    showCurrent();
    whileOpen.use(workspace.openPage());
    whileOpen.use(workspace.moves.add(() => {
      showCurrent();
      tellRescan();
    }));
  };
  socket.onmessage = async ({ data }) => send(await respond(data));
  socket.onclose = () => whileOpen.dispose();
}
