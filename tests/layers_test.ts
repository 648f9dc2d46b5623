import { deepEqual, ok } from "node:assert/strict";
import { cruise } from "dependency-cruiser";
import { PROJECT } from "./support/repos.ts";

Deno.test("the code keeps to the layers in .dependency-cruiser.json", async () => {
  const ruleSet = JSON.parse(Deno.readTextFileSync(`${PROJECT}/.dependency-cruiser.json`));
  const { output: { modules, summary } } = await cruise(["main.ts", "lib", "static"], {
    ...ruleSet.options,
    baseDir: PROJECT,
    validate: true,
    ruleSet,
  });
  deepEqual(summary.violations.map(({ rule, from, to }) => `${rule.name}: ${from} -> ${to}`), []);
  // Without TypeScript, dependency-cruiser finds next to nothing and reports no error.
  ok(
    modules.filter(({ source, dependencies }) => /^(lib|static)\//.test(source) && dependencies.length > 0).length >
      200,
  );
});
