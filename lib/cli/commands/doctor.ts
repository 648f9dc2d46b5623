import { type Check, diagnose } from "../../doctor/mod.ts";
import { defineCommand } from "../command.ts";

function checkText(check: Check): string {
  const head = `${check.status.padEnd(5)} ${check.name.padEnd(13)} `;
  const text = check.status === "ok" ? check.message : `${check.message}\nFix: ${check.fix}`;
  return head + text.replaceAll("\n", `\n${" ".repeat(head.length)}`);
}

export const command = defineCommand({
  query: true,
  async run({ repo, print }): Promise<number> {
    const checks = await diagnose(repo);
    await print({ checks }, () => checks.map(checkText).join("\n"));
    return checks.some(({ status }) => status === "fail") ? 1 : 0;
  },
});
