import { deepEqual, equal, match, rejects } from "node:assert/strict";
import { search } from "../support/browser.ts";
import { query } from "../support/cli.ts";
import { withPage } from "../support/explorer.ts";
import { makeRepo } from "../support/repos.ts";

const FILES = {
  "app/__init__.py": "",
  "app/tax.py": "RATE = 2\n\ndef due(net):\n    return net * RATE\n\nclass Rule:\n    def applies(self): ...\n",
  "app/cart.py":
    "from app import tax\nfrom .tax import RATE, Rule\n\ndef total(rule: Rule):\n    rule.applies()\n    return tax.due(RATE)\n",
  "app/jobs.py": "def retry(job): return job\n\n@retry\ndef send(): ...\n",
  "tests/test_cart.py": "from app.cart import total\n\ndef test_total():\n    total(None)\n",
};

Deno.test("a Python module, from a click to a checked panel", async () => {
  await using session = await withPage({ files: FILES });
  const { repo, claude, page } = session;
  const details = page.getByRole("complementary", { name: "Details" });
  await search(page, "app/tax.py#due");
  await details.getByText("app/cart.py").first().waitFor();
  await page.getByRole("button", { name: "Explain this" }).click();
  const { meta: { question_id, subject } } = await claude.nextEvent();
  equal(subject, "app/tax.py#due");
  match(await claude.call("find_callers", { symbol: subject, question_id }), /1 call in 1 file[^]*app\/cart\.py/);

  const write = (from, to) =>
    claude.call("write_panel", {
      subject,
      question_id,
      title: "Tax that is due",
      markdown: "See [`due`](app/tax.py#L3-L4).",
      blocks: [
        { type: "excerpt", at: "app/tax.py#L3-L4" },
        {
          type: "diagram",
          arrows: [{ from, to, kind: "calls" }, { from: "app/jobs.py#send", to: "app/jobs.py#retry", kind: "calls" }, {
            from: "app/cart.py",
            to: "app/tax.py",
            kind: "imports",
          }],
        },
      ],
    });
  await rejects(write(subject, "app/cart.py#total"), /no such call/);
  await write("app/cart.py#total", subject);
  await details.getByRole("heading", { name: "Tax that is due" }).waitFor();
  await details.locator(".hljs-keyword").getByText("def").first().waitFor();

  await search(page, "app/tax.py");
  repo.write({ "app/invoice.py": "from .tax import due\n" });
  await details.getByText("app/invoice.py").first().waitFor();
});

Deno.test("changes reports what an edit of Python breaks, and not what was broken before", async () => {
  using repo = makeRepo({ ...FILES, "app/old.py": "from app.tax import Rule, gone\nRule.applies(Rule.mro())\n" });
  repo.commit();
  repo.write({ "app/tax.py": "def due(net, rate):\n    return net * RATE\n\nclass Rule:\n    def holds(self): ...\n" });
  const { breaks } = await query(repo, "changes", "--base", "HEAD");
  deepEqual(breaks.map(({ file, line, message }) => `${file}:${line} ${message}`).sort(), [
    'app/cart.py:2 Module ".tax" has no "RATE".',
    'app/cart.py:5 "Rule" has no "applies".',
    'app/cart.py:6 "due" needs the argument "rate".',
    'app/old.py:2 "Rule" has no "applies".',
    'app/tax.py:2 "RATE" is not defined.',
  ]);
});
