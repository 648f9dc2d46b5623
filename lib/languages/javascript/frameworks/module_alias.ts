import type { Framework } from "./framework.ts";

export const moduleAlias: Framework = {
  manifestField: "_moduleAliases",
  aliases: (app) => app.pathAliases(app.settings),
};

export const moduleDirectories: Framework = {
  manifestField: "_moduleDirectories",
  aliases: (app) => app.roots(["*"]),
};
