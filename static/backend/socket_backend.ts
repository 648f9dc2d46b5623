import { LIMITS } from "../../lib/protocol/limits.ts";
import type { Push, Response } from "../../lib/protocol/push.ts";
import { Backend, type Method } from "./backend.ts";
import { adoptSharedToken, keepToken, noteFailedLink, tabToken } from "./tab_token.ts";

const RETRY_MS = 1000;

export class SocketBackend extends Backend {
  readonly live = true;
  readonly #waiting = new Map<number, PromiseWithResolvers<unknown>>();
  /** By token, the secret that its explorer said hello with. */
  readonly #secrets = new Map<string, string | undefined>();
  #socket?: WebSocket;
  #lastId = 0;

  open(): Promise<void> {
    // A new link for the same port changes only the fragment, which loads nothing.
    addEventListener("hashchange", () => location.hash.startsWith("#code=") && location.reload());
    // If the server cannot be reached, the socket fails too, and the page says so.
    return this.#redeemCode().catch(() => {}).then(() => this.#connect());
  }

  worker(file: string): Worker {
    return new Worker(file);
  }

  protected send(method: Method, params: object): Promise<unknown> {
    if (this.#socket?.readyState !== WebSocket.OPEN) return Promise.reject(new Error("The explorer is not connected"));
    this.#lastId++;
    const message = JSON.stringify({ id: this.#lastId, method, params });
    if (message.length > LIMITS.socketMessage) {
      return Promise.reject(new Error(`That is too long: the limit is ${LIMITS.socketMessage} characters`));
    }
    const answer = Promise.withResolvers<unknown>();
    this.#waiting.set(this.#lastId, answer);
    this.#socket.send(message);
    return answer.promise;
  }

  async #redeemCode(): Promise<void> {
    const code = new URLSearchParams(location.hash.slice(1)).get("code");
    if (!code) return;
    history.replaceState(null, "", location.pathname);
    const response = await fetch("token", { method: "POST", body: code });
    if (response.ok) keepToken(await response.text());
    else noteFailedLink();
  }

  #connect(): void {
    adoptSharedToken();
    const token = tabToken();
    const socket = new WebSocket(`ws://${location.host}/socket`, ["explorer", token]);
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (this.#socket === socket || this.#accept(socket, token, message)) this.#receive(message);
      else socket.close();
    };
    socket.onclose = () => {
      for (const { reject } of this.#waiting.values()) reject(new Error("The connection to the explorer was lost"));
      this.#waiting.clear();
      this.#reconnect();
    };
  }

  /** Any program may take the port of an explorer that has stopped. Only the one that gave a token knows its secret. */
  #accept(socket: WebSocket, token: string, first: Push): boolean {
    if (first.type !== "hello") return false;
    if (this.#secrets.has(token) && this.#secrets.get(token) !== first.handoverSecret) return false;
    this.#secrets.set(token, first.handoverSecret);
    this.#socket = socket;
    this.connection.value = "open";
    return true;
  }

  /** Waits until the server is back and knows our token. */
  async #reconnect(): Promise<void> {
    if (this.connection.value === "open") this.connection.value = "lost";
    for (;;) {
      adoptSharedToken();
      const response = await fetch("token", { headers: { authorization: tabToken() } }).catch(() => undefined);
      if (response?.status === 401 && adoptSharedToken()) continue;
      this.connection.value = response?.status === 401 ? "refused" : "lost";
      // A refused tab goes on once another tab has traded a new link for a token.
      await new Promise((resolve) =>
        response?.status === 401 ? addEventListener("storage", resolve, { once: true }) : setTimeout(resolve, RETRY_MS)
      );
      if (response?.ok) return this.#connect();
    }
  }

  #receive(message: Push | Response): void {
    if (message.type !== "result" && message.type !== "error") return this.pushes.tell(message);
    const { id = 0 } = message;
    if (message.type === "result") this.#waiting.get(id)?.resolve(message.result);
    else this.#waiting.get(id)?.reject(new Error(message.message));
    this.#waiting.delete(id);
  }
}
