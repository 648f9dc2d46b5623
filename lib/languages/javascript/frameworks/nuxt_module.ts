import { type JsonObject, objectOf } from "../../json.ts";
import type { App } from "./app.ts";
import { UNFOLDED } from "./config.ts";
import { configsNamed, type Framework, SCRIPT } from "./framework.ts";
import { listedIn } from "./nuxt_folders.ts";

/** The settings of an addition that decide which name leads to which file. */
const NAMING = ["path", "prefix", "name", "as", "from", "filePath"];

/** A Nuxt module of the repo. It is read like a config, for what it adds to the apps that use it. */
export const nuxtModule: Framework = {
  packages: ["nuxt", "@nuxt/kit"],
  // A store has `modules` too.
  configs: configsNamed("(?<!stores?/)modules/[^/]+(/index)?", String.raw`[\w-]*module`),
  needsPackage: true,
  entryPoints: (app) => app.file ? app.files(app.folder, "runtime/**") : [],
};

/** The files of the repo that are modules of an app. */
export function moduleFilesOf(app: App): string[] {
  return [...listedIn(app, "modules"), ...app.files(app.folder, `modules/{*,*/index}.${SCRIPT}`)];
}

/** The options of each call of one of the kit's functions, such as `addComponent`, in the modules of an app. */
export function additionsOf(app: App, name: string): JsonObject[] {
  return [...new Set(moduleFilesOf(app))].flatMap((file) => {
    const module = app.all.find((one) => one.file === file);
    if (!module) app.report(`Cannot tell what ${file} adds: a module is read only in "modules" or named "module"`);
    // Each takes options or only a path, or a list of either.
    const all = ["@nuxt/kit", "nuxt/kit"].flatMap((kit) => module?.callsOf(`${kit}.${name}`) ?? [])
      .flatMap(([given]) => given).map((one) => objectOf(typeof one === "object" ? one : { path: one }));
    const known = all.filter((options) => NAMING.every((key) => options[key] !== UNFOLDED));
    if (known.length < all.length) app.report(`Cannot work out "${name}" in ${file} without running it`);
    return known;
  });
}
