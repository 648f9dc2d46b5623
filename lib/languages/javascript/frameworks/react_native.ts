import { objectOf, stringsOf } from "../../json.ts";
import { asFallback, configsNamed, type Framework, SCRIPT } from "./framework.ts";

export const reactNative: Framework = {
  packages: ["react-native", "expo"],
  configs: configsNamed("metro.config"),
  aliases: (app) =>
    app.values("resolver.extraNodeModules", "resolver.alias").flatMap((table) => Object.entries(objectOf(table)))
      // One that cannot be worked out mostly says where a package is installed.
      .flatMap(([name, target]) => stringsOf(target)[0] ? app.aliases({ [name]: target }) : []).map(asFallback),
  extensions: (app) => stringsOf(app.setting("resolver.sourceExts")).map((name) => `.${name}`),
  entryPoints: (app) => [
    ...app.files(app.folder, `index{,.*}.${SCRIPT}`),
    ...app.uses("expo") ? app.files(app.folder, `App{,.*}.${SCRIPT}`) : [],
    ...app.uses("expo-router") ? app.files(app.folder, "{app,src/app}/**") : [],
  ],
  platforms: ["ios", "android", "native", "web", "windows", "macos"],
};
