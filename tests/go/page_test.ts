import { deepEqual, match, ok } from "node:assert/strict";
import { readMap, search } from "../support/browser.ts";
import { withPage } from "../support/explorer.ts";
import { eventually } from "../support/wait.ts";
import { goModule } from "./support.ts";

const files = goModule({
  "server/api.go": `import "x.io/m/store"\nfunc Serve(notes store.Lister) { notes.List() }`,
  "store/store.go": "type Store struct{}\ntype Lister interface{ List() []string }",
  "store/list.go": "\nfunc (s *Store) List() []string { return nil }",
  "mail/mail.go": "func Send() {}",
});

Deno.test("Go on the page: a live map, a symbol as the subject, and a panel whose arrows are checked", async () => {
  await using explorer = await withPage({ files });
  const { repo, claude, page } = explorer;
  const edgeCount = async () => (await readMap(page)).edges.length;
  const before = await edgeCount();
  repo.write({ "mail/mail.go": `package mail\nimport "x.io/m/store"\nfunc Send(store.Store) {}` });
  await eventually(async () => deepEqual(await edgeCount(), before + 1));

  const subject = "store/list.go#Store.List";
  await search(page, subject);
  await page.getByRole("heading", { name: "Store.List" }).waitFor();
  await page.getByRole("button", { name: "Explain this" }).click();
  const { meta } = await claude.nextEvent();
  deepEqual(meta.subject, subject);
  match(await claude.call("find_callers", { symbol: subject }), /server\/api\.go[^]*2 in Serve via Lister\.List/);

  const write = (...arrows) =>
    claude.attempt("write_panel", {
      subject,
      question_id: meta.question_id,
      title: "Listing notes",
      markdown: "[`List`](store/list.go#L2) gives every note.",
      blocks: [{ type: "diagram", arrows: arrows.map(([from, kind, to]) => ({ from, kind, to })) }],
    });
  ok((await write(["mail/mail.go#Send", "calls", subject])).isError);
  ok((await write(["store", "imports", "server"])).isError);
  const { isError, text } = await write(["server", "imports", "store"], ["server/api.go#Serve", "calls", subject]);
  ok(!isError, text);
  await page.getByRole("link", { name: "List" }).or(page.getByRole("button", { name: "List", exact: true })).first()
    .click();
  await page.locator(".hljs-keyword", { hasText: "func" }).first().waitFor();
});
