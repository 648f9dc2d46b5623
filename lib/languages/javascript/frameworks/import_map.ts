import { asFallback, type Framework } from "./framework.ts";

/** The import map of an HTML page, for the scripts in and below the page's folder. */
export const importMap: Framework = {
  aliases: (app) => app.aliases(app.settings).map(asFallback),
};
