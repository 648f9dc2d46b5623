import { configsNamed, type Framework, VARIANT } from "./framework.ts";

/** Rollup, and the bundlers whose config has a plain `alias` and a list of inputs. */
export const rollup: Framework = {
  configs: configsNamed(`(rollup|rolldown|rsbuild|rslib|tsup|tsdown)${VARIANT}?.config${VARIANT}?`),
  aliases: (app) => [
    ...app.aliases(app.optionsOf("@rollup/plugin-alias").map(({ entries }) => entries)),
    ...app.aliases(app.values("alias", "resolve.alias", "source.alias")),
  ],
  entryPoints: (app) => app.filesIn(app.values("input", "entry", "entryPoints", "source.entry")),
};
