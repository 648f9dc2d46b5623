import { ok } from "node:assert/strict";
import { eventually } from "./wait.ts";

/** Trades a link's code for the token, as the page does. */
export async function redeem(link) {
  const { origin, hash } = new URL(link);
  const response = await fetch(`${origin}/token`, {
    method: "POST",
    headers: { origin },
    body: hash.replace("#code=", ""),
  });
  return { origin, status: response.status, token: await response.text() };
}

/** Speaks to the server as a page does, without a browser. */
export async function connectPage(link) {
  const { origin, token } = await redeem(link);
  const socket = new WebSocket(`${origin.replace("http", "ws")}/socket`, {
    protocols: ["explorer", token],
    headers: { origin },
  });
  const messages = [];
  const waiting = new Map();
  let lastId = 0;
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    const waiter = waiting.get(message.id);
    waiting.delete(message.id);
    if (!waiter) messages.push(message);
    else if (message.type === "result") waiter.resolve(message.result);
    else waiter.reject(new Error(message.message));
  };
  const closed = new Promise((resolve) => socket.onclose = resolve);
  closed.then(() => waiting.forEach(({ reject }) => reject(new Error("The socket closed"))));
  await new Promise((resolve, reject) => Object.assign(socket, { onopen: resolve, onerror: reject }));
  const page = {
    origin,
    token,
    socket,
    messages,
    request: (method, params = {}) =>
      new Promise((resolve, reject) => {
        if (socket.readyState !== WebSocket.OPEN) return reject(new Error("The socket closed"));
        waiting.set(++lastId, { resolve, reject });
        socket.send(JSON.stringify({ id: lastId, method, params }));
      }),
    ask: (path, text, thread) => page.request("ask", { subject: { kind: "path", path }, text, thread }),
    /** The newest push of a type, once there is one. */
    latest: (type) =>
      eventually(() => {
        const found = messages.findLast((message) => message.type === type);
        ok(found, `no ${type} push`);
        return found;
      }),
    /** The threads or panels as the pushes so far have left them. */
    state(type) {
      const all = new Map();
      for (const { changed, removed = [] } of messages.filter((message) => message.type === type)) {
        for (const id of removed) all.delete(id);
        for (const each of changed) all.set(each.id, each);
      }
      return [...all.values()];
    },
    question: (id) =>
      page.state("threads").flatMap(({ questions }) => questions).find((question) => question.id === id),
    async [Symbol.asyncDispose]() {
      socket.close();
      await closed;
    },
  };
  return page;
}
