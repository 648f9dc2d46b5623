import { createRequire } from "node:module";
import safeRegex from "safe-regex";
import { z } from "zod";
import { parentOf } from "../../../protocol/paths.ts";
import type { Configs } from "../../configs.ts";
import { type JsonObject, listOf, objectOf, stringsOf } from "../../json.ts";
import { isRelative, joinPath } from "../../patterns.ts";

/** dependency-cruiser's own presets are code, so they are taken from our copy of it and never from the repo's. */
const PRESET = /^dependency-cruiser\/(configs\/recommended(?:-strict|-warn-only)?)(?:\.c?js)?$/;

/** The `dependencyTypes` that no import is given here, as they rest on installed packages or on forms that are not read. */
const UNSEEN_TYPE =
  /^(deprecated|npm-bundled|exotic-require|process-get-builtin-module|amd-.*|jsdoc-.*|.*-amd-dependency)$/;

const pattern = z.union([z.string(), z.array(z.string()).transform((all) => all.join("|"))])
  // The limit is dependency-cruiser's own. A pattern that does not compile counts as unsafe too.
  .refine((source) => safeRegex(source, { limit: 10_000 }), "it is not a safe regular expression");
const paths = { path: pattern.optional(), pathNot: pattern.optional() };
const types = { dependencyTypes: z.array(z.string()).optional(), dependencyTypesNot: z.array(z.string()).optional() };
const step = z.strictObject({ ...paths, ...types });
const via = z.union([pattern.transform((path): Step => ({ path })), step]).optional();
const flag = z.boolean().optional();
const severity = z.enum(["error", "warn", "info", "ignore"]).default("warn");

/** Strict, so that a rule with a condition that we cannot judge is reported, and not judged without it. */
const rule = z.strictObject({
  name: z.string().default("unnamed"),
  comment: z.string().optional(),
  severity,
  scope: z.literal("module", "only rules about modules are checked").optional(),
  module: z.strictObject({
    ...paths,
    numberOfDependentsLessThan: z.number().optional(),
    numberOfDependentsMoreThan: z.number().optional(),
  }).optional(),
  from: z.strictObject({ ...paths, orphan: flag }).default({}),
  to: z.strictObject({
    ...paths,
    ...types,
    ancestor: flag,
    circular: flag,
    couldNotResolve: flag,
    dynamic: flag,
    moreThanOneDependencyType: flag,
    reachable: flag,
    via,
    viaOnly: via,
    viaNot: pattern.optional(),
    viaSomeNot: pattern.optional(),
  }).default({}),
});

const filter = z.union([pattern, z.object({ path: pattern.optional() }).transform(({ path }) => path)]).optional();
const exclusion = z.union([
  pattern.transform((path) => ({ path, dynamic: undefined })),
  z.object({ path: pattern.optional(), dynamic: flag }),
]);
const options = z.object({
  exclude: exclusion.optional(),
  includeOnly: filter,
  doNotFollow: filter,
  tsPreCompilationDeps: z.union([z.boolean(), z.literal("specify")]).optional(),
  parser: z.string().optional(),
});

export type Step = z.infer<typeof step>;
export type Rule = z.infer<typeof rule>;
export type RuleOptions = z.infer<typeof options>;

export interface RuleSet {
  forbidden: Rule[];
  allowed: Rule[];
  required: Rule[];
  allowedSeverity: Rule["severity"];
  options: RuleOptions;
}

/** Whether a rule judges modules, and not their imports. */
function isAboutModules({ module, from, to }: Rule): boolean {
  return (module ?? from.orphan ?? to.reachable) !== undefined;
}

function reasonOf({ issues: [issue] }: z.ZodError): string {
  if (issue.code === "unrecognized_keys") return `"${issue.keys[0]}" is not supported`;
  return issue.path.length > 0 ? `"${issue.path.join(".")}" is wrong: ${issue.message}` : issue.message;
}

/** A rule that has a parent's name adjusts that rule. */
function mergeRules(own: unknown, inherited: unknown): JsonObject[] {
  const [mine, theirs] = [listOf(own).map(objectOf), listOf(inherited).map(objectOf)];
  const namesake = (rules: JsonObject[], { name }: JsonObject): JsonObject | undefined =>
    name === undefined ? undefined : rules.find((other) => other.name === name);
  return [
    ...mine.map((rule) => ({ ...namesake(theirs, rule), ...rule })),
    ...theirs.filter((rule) => !namesake(mine, rule)),
  ];
}

function withParents(configs: Configs, file: string, children: string[]): JsonObject {
  return stringsOf(configs.get(file)?.extends).reduce((own, name) => {
    const parent = parentNamed(configs, file, name, [...children, file]);
    return {
      forbidden: mergeRules(own.forbidden, parent.forbidden),
      required: mergeRules(own.required, parent.required),
      allowed: [...listOf(own.allowed), ...listOf(parent.allowed)],
      allowedSeverity: own.allowedSeverity ?? parent.allowedSeverity,
      options: { ...objectOf(parent.options), ...objectOf(own.options) },
    };
  }, configs.get(file) ?? {});
}

function parentNamed(configs: Configs, file: string, name: string, children: string[]): JsonObject {
  const preset = PRESET.exec(name)?.[1];
  if (preset) return objectOf(createRequire(import.meta.resolve("dependency-cruiser"))(`../../${preset}.cjs`));
  const place = isRelative(name) ? joinPath(parentOf(file), name) : `node_modules/${name}`;
  const path = place.endsWith(".json") ? place : `${place}.json`;
  if (!children.includes(path) && configs.get(path)) return withParents(configs, path, children);
  const reason = children.includes(path)
    ? "it leads back to this file"
    : "only JSON is read, since loading code would run it";
  configs.report(file, `The rules of "${name}" are not checked: ${reason}`);
  return {};
}

/** Reads a JSON config of dependency-cruiser. What cannot be checked is left out and reported to `configs`. */
export function readRuleSet(configs: Configs, file: string): RuleSet {
  const json = withParents(configs, file, []);
  function parse<Value>(schema: z.ZodType<Value>, value: unknown, consequence: string): Value | undefined {
    const result = schema.safeParse(value);
    if (!result.success) configs.report(file, `${consequence}: ${reasonOf(result.error)}`);
    return result.data;
  }
  const rulesIn = (section: "forbidden" | "required"): Rule[] =>
    (parse(z.array(z.unknown()).optional(), json[section], `"${section}" is not checked`) ?? [])
      .flatMap((entry) => parse(rule, entry, `The rule "${objectOf(entry).name ?? "unnamed"}" is not checked`) ?? []);
  // Without one of its rules, `allowed` would forbid what the config allows.
  const allowedRule = rule.refine((one) => !isAboutModules(one), "only rules about imports are supported there");
  const rules: RuleSet = {
    forbidden: rulesIn("forbidden"),
    required: rulesIn("required"),
    allowed: parse(z.array(allowedRule).optional(), json.allowed, '"allowed" is not checked') ?? [],
    allowedSeverity: parse(severity, json.allowedSeverity, '"allowedSeverity" is not used') ?? "warn",
    options: parse(options.optional(), json.options, '"options" is not used') ?? {},
  };
  for (const { name, to } of [...rules.forbidden, ...rules.required, ...rules.allowed]) {
    const unseen = [to, to.via, to.viaOnly].flatMap((step) => [step?.dependencyTypes, step?.dependencyTypesNot])
      .flatMap(stringsOf).find((type) => UNSEEN_TYPE.test(type));
    if (unseen) configs.report(file, `The rule "${name}" is not fully checked: "${unseen}" imports are not recognised`);
  }
  return rules;
}
