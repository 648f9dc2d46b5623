import { stripVTControlCharacters } from "node:util";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { stackFrames } from "../conversation/mod.ts";
import type { Workspace } from "../workspace.ts";
import { ROOT } from "../protocol/paths.ts";
import { pathSubject } from "../protocol/subject.ts";
import { LIMITS } from "../protocol/limits.ts";
import { isSameSecret } from "./access.ts";

/** The endpoint for CI failures, alerts and stack traces. Its secret opens nothing else. */
export function outsideRoute(workspace: Workspace, secret: string): Hono {
  let accepted: number[] = [];
  return new Hono().post(
    "/",
    async (c, next) => {
      const allowed = isSameSecret(c.req.header("authorization") ?? "", `Bearer ${secret}`);
      return allowed ? await next() : c.text("the secret is wrong", 401);
    },
    bodyLimit({
      maxSize: LIMITS.outsideBytes,
      onError: (c) => c.text(`the text is longer than ${LIMITS.outsideBytes} bytes`, 413),
    }),
    async (c) => {
      const text = stripVTControlCharacters(await c.req.text()).trim();
      if (text === "") return c.text("there is no text", 400);
      accepted = accepted.filter((time) => time > Date.now() - 60_000);
      if (accepted.length >= LIMITS.outsidePerMinute) {
        return c.text(`the limit is ${LIMITS.outsidePerMinute} events a minute`, 429);
      }
      accepted.push(Date.now());

      const explorer = workspace.current;
      const frames = await explorer.graph.current().then(({ index }) => stackFrames(text, index), () => []);
      const { question } = await explorer.dispatcher.ask({
        subject: pathSubject(ROOT),
        origin: "outside",
        text,
        frames,
      });
      return c.json({ question_id: question.id }, 202);
    },
  );
}
