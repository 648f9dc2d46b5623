import { deepEqual, equal, match, ok } from "node:assert/strict";
import { comment, search } from "../support/browser.ts";
import { panelFiles, withPage } from "../support/explorer.ts";
import { SHOP } from "../support/shop.ts";
import { eventually } from "../support/wait.ts";

Deno.test("subjects follow the code, and a question has one life", async (t) => {
  await using session = await withPage();
  const { repo, claude, page } = session;
  const details = page.getByRole("complementary", { name: "Details" });
  const button = (name) => page.getByRole("button", { name, exact: true });
  const subjectIs = (text) => eventually(async () => equal(await page.locator(".full-path").textContent(), text));
  const highlightIs = (lines) =>
    eventually(async () => deepEqual(await page.locator(".source-lines .cited .number").allTextContents(), lines));
  const nextQuestion = async () => {
    const { content, meta } = await claude.nextEvent();
    return { content, subject: meta.subject, question_id: meta.question_id };
  };

  await t.step("the highlight, a range and a reply's citation move with their lines", async () => {
    await search(page, "core/tax.ts");
    await button("Source").click();
    await page.locator(".source-lines .number").getByText("6", { exact: true }).click();
    await comment(page, "Why rounded?");
    const { question_id } = await nextQuestion();
    await claude.call("reply", { question_id, markdown: "Because of [the rate](core/tax.ts#L3)." });
    await page.getByTitle("core/tax.ts#L3: checked against the code").waitFor();
    repo.write({ "core/tax.ts": `// One.\n// Two.\n${SHOP["core/tax.ts"]}` });
    await subjectIs("core/tax.ts#L8");
    await highlightIs(["8"]);
    await page.getByTitle("core/tax.ts#L5: moved here unchanged").waitFor();
    await comment(page, "And now?");
    const followUp = await nextQuestion();
    deepEqual([followUp.subject, followUp.question_id], ["core/tax.ts#L8", question_id.replace(/1$/, "2")]);
    await claude.call("reply", { question_id: followUp.question_id, markdown: "The same." });

    repo.write({ "core/tax.ts": SHOP["core/tax.ts"].replace(/.*return round.*\n/, "") });
    await subjectIs("core/tax.ts");
    await highlightIs([]);
    await details.getByText("Why rounded?").waitFor();
  });

  await t.step("a renamed file keeps its selection, thread and draft, and a deleted one says so", async () => {
    await search(page, "app/checkout.ts");
    await subjectIs("app/checkout.ts");
    await comment(page, "Who calls this?");
    await claude.call("reply", { question_id: (await nextQuestion()).question_id, markdown: "Main." });
    await page.getByRole("textbox", { name: "Comment" }).fill("Half a thought");
    repo.rename("app/checkout.ts", "app/pay.ts");
    await subjectIs("app/pay.ts");
    await details.getByText("Who calls this?").waitFor();
    equal(await page.getByRole("textbox", { name: "Comment" }).inputValue(), "Half a thought");
    repo.remove("app/pay.ts");
    await details.getByText("deleted", { exact: true }).waitFor();
  });

  await t.step("a moved folder's note is refreshed in place, and a deleted line cannot be confirmed", async () => {
    const note = { title: "Money", markdown: "It [rounds](util/money.ts#L2)." };
    await claude.call("write_panel", { subject: "util", ...note });
    await search(page, "util");
    await subjectIs("util");
    repo.git("mv", "util", "shared");
    await subjectIs("shared");
    repo.write({ "shared/money.ts": SHOP["util/money.ts"].replace("* 100) / 100", "* 10) / 10") });
    await page.getByText("1 claim no longer holds").click();
    await button("The text is still true").waitFor();
    repo.write({ "shared/money.ts": SHOP["util/money.ts"].replace(/.*Math.*\n/, "") });
    await details.getByRole("listitem").getByText("the cited code is gone").waitFor();
    equal(await button("The text is still true").count(), 0);
    await button("Refresh").click();
    const { subject, question_id } = await nextQuestion();
    await claude.call("write_panel", { subject, question_id, title: "Money", markdown: "It formats." });
    deepEqual([subject, panelFiles(repo).length], ["shared", 1]);
  });

  await t.step("a question in a tour shows there, and Claude is told the step", async () => {
    const steps = [{ title: "Fill the cart", at: "app/main.ts#L5-L6", markdown: "It starts here." }];
    await claude.call("write_panel", { subject: ".", title: "One purchase", markdown: "", steps });
    await search(page, "One purchase");
    await page.getByText("step 1 of 1").waitFor();
    await comment(page, "Why tea?");
    const { content, question_id } = await nextQuestion();
    match(content, /step 1 of 1 .*Tour "One purchase"[^]*"Fill the cart", at app\/main\.ts#L5-L6:\n> It starts here/);
    await claude.call("reply", { question_id, markdown: "It is an example." });
    await details.getByText("It is an example.").waitFor();
    await button("End the tour").click();
  });

  await t.step(
    "a restarted notes job waits for the question that Claude holds, and a withdrawn one takes no answer",
    async () => {
      const start = () => page.getByRole("button", { name: /^Write \d+ notes/ }).click();
      await page.getByText(/^Notes/).first().click();
      await button("Write architecture notes").click();
      await start();
      const held = await nextQuestion();
      await claude.call("acknowledge", { question_id: held.question_id });
      await button("Stop").click();
      await start();
      await page.locator(".write-notes").getByText("Picked up").waitFor();
      await claude.call("write_panel", {
        subject: ".",
        question_id: held.question_id,
        title: "Shop",
        markdown: "Sells.",
      });
      const { subject, question_id } = await nextQuestion();
      ok(subject !== held.subject);
      await button("Stop").click();
      await eventually(async () => ok(!(await claude.call("pending_questions")).includes(question_id)));
      const files = panelFiles(repo);
      for (const tool of ["reply", "write_panel"]) {
        const { isError, text } = await claude.attempt(tool, {
          question_id,
          subject,
          title: "Late",
          markdown: "Late.",
        });
        ok(isError && text.includes("withdrew"), text);
      }
      deepEqual(panelFiles(repo), files);
    },
  );
});
