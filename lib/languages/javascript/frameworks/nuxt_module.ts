import { type JsonObject, stringOf } from "../../json.ts";
import type { App } from "./app.ts";
import { UNFOLDED } from "./config.ts";
import { configsNamed, type Framework } from "./framework.ts";

/** The settings of an addition that decide which name leads to which file. */
const NAMING = ["path", "prefix", "name", "as", "from", "filePath"];

/** A Nuxt module of the repo. It is read like a config, for what it adds to the apps that use it. */
export const nuxtModule: Framework = {
  packages: ["nuxt", "@nuxt/kit"],
  // A store has `modules` too.
  configs: configsNamed(String.raw`(?<!stores?/)modules/[^/]+(/index)?`, String.raw`[\w-]*module`),
  needsPackage: true,
  entryPoints: (app) => app.use.file ? app.files(app.folder, "runtime/**") : [],
};

/** The options of each call of one of the kit's functions, such as `addComponent`, in some modules of an app. */
export function additionsOf(app: App, modules: App[], name: string): JsonObject[] {
  return modules.flatMap((module) => {
    const all = ["@nuxt/kit", "nuxt/kit"].flatMap((kit) => module.optionsOf(`${kit}.${name}`));
    const known = all.filter((options) => NAMING.every((key) => options[key] !== UNFOLDED));
    if (known.length < all.length) app.report(`Cannot work out "${name}" in ${module.use.file} without running it`);
    return known;
  });
}

export function textAt(options: JsonObject, key: string): string {
  return stringOf(options[key]) ?? "";
}
