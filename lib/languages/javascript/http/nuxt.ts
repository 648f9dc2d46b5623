import type { Evaluator } from "../../evaluator/evaluator.ts";
import { IDENTITY, type Models } from "../../evaluator/builtins.ts";
import { isNothing, native, UNKNOWN, type Value } from "../../evaluator/values.ts";
import type { Collector } from "../../http/collector.ts";
import type { Sources } from "../../http/reader.ts";
import { callHook } from "../evaluator/config.ts";

/** Nuxt's globals can also be imported, and it puts `$fetch` and `$axios` on the app. */
export const NUXT_GLOBAL = /^import:(#app|#imports|nuxt\/app)\.|^.*\.(?=\$(axios|fetch)$)/;

/** What a name means that a framework imports for a file. */
export function autoImported(sources: Sources, name: string, file: string, evaluator: Evaluator): Value | undefined {
  const { target, implicit } = sources.importsOf(file).find(({ implicit }) => implicit?.as === name) ?? {};
  return implicit && target?.type === "file" ? evaluator.exported(target.path, implicit.name) : undefined;
}

export function nuxtLibraries({ sources }: Collector): Models {
  const provided = new Map<string, Value>();
  const providedBy = (file: string, evaluator: Evaluator): Value =>
    provided.getOrInsertComputed(file, () => {
      const plugin = evaluator.calls.bounded(file, () => evaluator.exported(file, "default") ?? UNKNOWN);
      const setUp = plugin.type === "object" ? evaluator.member(plugin, "setup") : plugin;
      return evaluator.member(callHook(file, setUp, UNKNOWN, evaluator), "provide");
    });
  const plugins = sources.files.filter((file) =>
    /(^|\/)plugins\//.test(file) && sources.text(file).includes("defineNuxtPlugin")
  );
  return {
    "defineNuxtPlugin": IDENTITY,
    "useNuxtApp": native(({ evaluator }) => ({
      type: "native",
      get: (key) =>
        plugins.map((file) => evaluator.member(providedBy(file, evaluator), key.slice(1)))
          .find((value) => key.startsWith("$") && value.type !== "unknown" && !isNothing(value)),
    })),
  };
}
