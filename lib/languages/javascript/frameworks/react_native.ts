import { objectOf, stringsOf } from "../../json.ts";
import { asFallback, configsNamed, type Framework, SCRIPT } from "./framework.ts";

export const reactNative: Framework = {
  packages: ["react-native", "expo"],
  configs: configsNamed(String.raw`metro\.config`),
  aliases: (app) =>
    ["resolver.extraNodeModules", "resolver.alias"].map((name) => objectOf(app.setting(name)))
      // Most of these say where a package is installed.
      .flatMap((table) => app.aliases(Object.fromEntries(Object.entries(table).filter(([, to]) => stringsOf(to)[0]))))
      .map(asFallback),
  entryPoints: (app) => [
    ...app.files(app.folder, `index{,.*}.${SCRIPT}`),
    ...app.uses("expo") ? app.files(app.folder, `App{,.*}.${SCRIPT}`) : [],
    ...app.uses("expo-router") ? app.files(app.folder, "{app,src/app}/**") : [],
  ],
  platforms: ["ios", "android", "native", "web", "windows", "macos"],
};
