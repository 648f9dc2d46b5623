import { withinTime } from "../../../async/time_limit.ts";
import type { Rules } from "../../../protocol/changes.ts";
import type { Configs } from "../../configs.ts";
import type { Import } from "../../language.ts";
import type { Resolver } from "../resolve/resolver.ts";

const JSON_CONFIG = ".dependency-cruiser.json";
const CODE_CONFIGS = ["js", "cjs", "mjs", "ts", "cts", "mts"].map((ending) => `.dependency-cruiser.${ending}`);
/** A pattern that dependency-cruiser accepts, such as `(a|a)*b`, may never be done matching. */
const MOST_MS = 20_000;

function conversionNotice(file: string): string {
  return `The rules in ${file} are not checked, because loading that file would run it. If you trust it, save it as JSON: ` +
    `node -e "import('./${file}').then((c) => fs.writeFileSync('${JSON_CONFIG}', JSON.stringify(c.default, null, 2)))"`;
}

/** Checks imports against the repo's .dependency-cruiser.json. */
export async function checkRules(
  imports: ReadonlyMap<string, Import[]>,
  resolver: Resolver,
  configs: Configs,
): Promise<Rules> {
  if (!configs.get(JSON_CONFIG)) {
    const code = CODE_CONFIGS.find((file) => configs.text(file) !== "");
    return { violations: [], ...code && { notice: conversionNotice(code) } };
  }
  const [{ dependenciesOf }, { readRuleSet }, { violationsOf }] = await Promise.all([
    import("./dependencies.ts"),
    import("./rule_set.ts"),
    import("./violations.ts"),
  ]);
  const rules = readRuleSet(configs, JSON_CONFIG);
  const violations = withinTime(MOST_MS, () => violationsOf(dependenciesOf(imports, resolver, rules.options), rules));
  if (!violations) configs.report(JSON_CONFIG, "The rules are not checked: matching their patterns takes too long");
  const notice = configs.problems.map(({ file, line, message }) => `${file}${line ? `:${line}` : ""}: ${message}`)
    .join("\n");
  return { file: JSON_CONFIG, violations: violations ?? [], ...notice && { notice } };
}
