import type { RawCompilerOptions } from "tsnative/async";
import { type JsonObject, stringsOf } from "../../json.ts";

/** The settings that decide what is an error, apart from those that only ask for tidiness. */
const FLAGS = [
  "checkJs",
  "exactOptionalPropertyTypes",
  "experimentalDecorators",
  "noImplicitAny",
  "noImplicitOverride",
  "noImplicitReturns",
  "noImplicitThis",
  "noUncheckedIndexedAccess",
  "strict",
  "strictBindCallApply",
  "strictFunctionTypes",
  "strictNullChecks",
  "strictPropertyInitialization",
  "useDefineForClassFields",
  "useUnknownInCatchVariables",
] as const;

/** How the repo's own build would check a file, from the `compilerOptions` of its tsconfig if it has one. */
export function strictnessOf(configured: JsonObject | undefined): RawCompilerOptions {
  if (!configured) return { strict: true, noImplicitAny: false, experimentalDecorators: true, types: ["*"] };
  // These are the defaults of TypeScript 5. A later version is stricter, so they never invent an error.
  const options: RawCompilerOptions = {
    strict: false,
    types: configured.types ? stringsOf(configured.types) : ["*"],
    useDefineForClassFields: /^es(next|202[2-9])$/i.test(stringsOf(configured.target)[0] ?? ""),
  };
  for (const flag of FLAGS) {
    const value = configured[flag];
    if (typeof value === "boolean") options[flag] = value;
  }
  const [jsxImportSource] = stringsOf(configured.jsxImportSource);
  return { ...options, ...jsxImportSource && { jsxImportSource } };
}
