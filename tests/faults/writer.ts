// Writes panels and questions as the server does until it is killed, and prints each one that was confirmed.
import { Explorer } from "../../lib/explorer.ts";

const [repo, round] = Deno.args;
const explorer = new Explorer(JSON.parse(repo));
const subject = { kind: "path", path: "core" };
const confirm = (fields) => Deno.stdout.writeSync(new TextEncoder().encode(`${JSON.stringify(fields)}\n`));

for (let turn = 1000;; turn++) {
  const text = `${turn} ${"é".repeat(200)}`;
  const steps = [{ title: "Step", at: "core", markdown: "" }];
  confirm({
    panel: (await explorer.panelWriter.write("core", { title: `Round ${round}`, markdown: text, steps })).id,
    text,
  });
  const { question } = await explorer.dispatcher.ask({ subject, text, origin: "user" });
  confirm({ question: question.id, text });
  await explorer.conversation.claim(question.id);
}
