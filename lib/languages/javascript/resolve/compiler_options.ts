import { stringOf } from "../../json.ts";
import type { WrittenImport } from "../extract/import.ts";
import type { Package } from "./packages.ts";
import type { Tsconfig } from "./tsconfigs.ts";

function option(tsconfig: Tsconfig | undefined, name: string): string {
  return stringOf(tsconfig?.options[name])?.toLowerCase() ?? "";
}

/** Whether the compiler drops an import that is not written as type-only. */
export function isErased({ erasure }: WrittenImport, tsconfig?: Tsconfig): boolean {
  if (!erasure) return false;
  const { verbatimModuleSyntax, preserveValueImports, emitDecoratorMetadata } = tsconfig?.options ?? {};
  const keepsAll = verbatimModuleSyntax || preserveValueImports ||
    ["preserve", "error"].includes(option(tsconfig, "importsNotUsedAsValues"));
  return !keepsAll && !(erasure === "metadata" && emitDecoratorMetadata);
}

/** Whether it resolves as Node did before packages had `exports`. */
export function ignoresExports(tsconfig?: Tsconfig): boolean {
  return /^(node|node10|classic)$/.test(option(tsconfig, "moduleResolution"));
}

function isForBundler(file: string, tsconfig?: Tsconfig): boolean {
  const [resolution, module] = [option(tsconfig, "moduleResolution"), option(tsconfig, "module")];
  if (resolution || module) return resolution ? resolution === "bundler" : !/^(node|commonjs)/.test(module);
  // That is TypeScript's default. With nothing to say otherwise, JavaScript runs in Node.
  return tsconfig !== undefined && /\.[mc]?tsx?$/.test(file);
}

function compilesToCommonJs(file: string, tsconfig?: Tsconfig, manifest?: Package): boolean {
  if (!/\.tsx?$/.test(file)) return file.endsWith(".cts");
  const module = option(tsconfig, "module");
  return module.startsWith("node") ? manifest?.json.type !== "module" : module === "commonjs";
}

/** The conditions of a package's `exports` and `imports` that hold for an import, as TypeScript has them. */
export function conditionsOf(
  file: string,
  { form, kind }: Pick<WrittenImport, "form" | "kind">,
  tsconfig?: Tsconfig,
  manifest?: Package,
): string[] {
  const isRequired = form === "require" || form === "import-equals" ||
    (kind !== "dynamic" && compilesToCommonJs(file, tsconfig, manifest));
  return [
    isRequired ? "require" : "import",
    ...isForBundler(file, tsconfig) ? [] : ["node"],
    ...kind === "type" ? ["types"] : [],
    ...tsconfig?.conditions ?? [],
  ];
}
