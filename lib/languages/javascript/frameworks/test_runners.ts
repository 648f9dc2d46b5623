import { configsNamed, type Framework } from "./framework.ts";

export const playwright: Framework = {
  configs: configsNamed(String.raw`playwright([.-][\w-]+)?\.config`),
  entryPoints: (app) => app.filesIn(["globalSetup", "globalTeardown", "reporter"].map((name) => app.setting(name))),
};

export const cypress: Framework = {
  configs: configsNamed(String.raw`cypress\.config`),
  entryPoints: (app) =>
    app.filesIn(
      ["e2e", "component"].flatMap((kind) =>
        ["supportFile", "specPattern"].map((name) => app.setting(`${kind}.${name}`))
      ),
    ),
};

export const mocha: Framework = {
  configs: /(^|\/)\.mocharc\.(jsonc?|yaml|c?js)$/,
  manifestField: "mocha",
  entryPoints: (app) => app.filesIn(["require", "file", "spec"].map((name) => app.setting(name))),
};
