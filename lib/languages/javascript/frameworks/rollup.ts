import { configsNamed, type Framework } from "./framework.ts";

/** Rollup, and the bundlers whose config has a plain `alias` and a list of inputs. */
export const rollup: Framework = {
  configs: configsNamed(String.raw`(rollup|rolldown|rsbuild|rslib|tsup|tsdown)(\.[\w-]+)?\.config(\.[\w-]+)?`),
  aliases: (app) =>
    [
      ...app.optionsOf("@rollup/plugin-alias").map(({ entries }) => entries),
      ...["alias", "resolve.alias", "source.alias"].map((name) => app.setting(name)),
    ].flatMap((value) => app.aliases(value)),
  entryPoints: (app) => app.filesIn(["input", "entry", "entryPoints", "source.entry"].map((name) => app.setting(name))),
};
