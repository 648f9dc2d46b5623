import { configsNamed, type Framework } from "./framework.ts";

export const playwright: Framework = {
  configs: configsNamed(String.raw`playwright((.|-)[\w-]+)?.config`),
  entryPoints: (app) => app.filesIn(app.values("globalSetup", "globalTeardown", "reporter"), app.configFolder),
};

export const cypress: Framework = {
  configs: configsNamed("cypress.config"),
  entryPoints: (app) => app.filesIn(app.values("*.supportFile", "*.specPattern")),
};

export const mocha: Framework = {
  configs: /(^|\/)\.mocharc\.(jsonc?|ya?ml|[mc]?js)$/,
  manifestField: "mocha",
  entryPoints: (app) => app.filesIn(app.values("require", "file", "spec")),
};
