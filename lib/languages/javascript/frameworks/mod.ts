import { angular } from "./angular.ts";
import { astro } from "./astro.ts";
import { babel } from "./babel.ts";
import { createReactApp } from "./create_react_app.ts";
import { docusaurus } from "./docusaurus.ts";
import type { Framework } from "./framework.ts";
import { gatsby } from "./gatsby.ts";
import { jest } from "./jest.ts";
import { migrations } from "./migrations.ts";
import { moduleAlias, moduleDirectories } from "./module_alias.ts";
import { next } from "./next.ts";
import { nitro } from "./nitro.ts";
import { nuxt } from "./nuxt.ts";
import { nuxtModule } from "./nuxt_module.ts";
import { quasar } from "./quasar.ts";
import { reactNative } from "./react_native.ts";
import { fileRoutes, reactRouter, routeList } from "./react_router.ts";
import { rollup } from "./rollup.ts";
import { storybook } from "./storybook.ts";
import { svelteKit } from "./sveltekit.ts";
import { cypress, mocha, playwright } from "./test_runners.ts";
import { unpluginAutoImport, unpluginComponents, unpluginPages } from "./unplugin.ts";
import { vite, vitest } from "./vite.ts";
import { vitePress, vueCli } from "./vue.ts";
import { webpack } from "./webpack.ts";

/** Where two in one folder have the same alias, the earlier holds. */
export const FRAMEWORKS: Framework[] = [
  ...[babel, moduleAlias, moduleDirectories, vite, webpack, rollup],
  ...[next, nuxt, nitro, svelteKit, astro, angular, reactNative, reactRouter, fileRoutes, createReactApp, vueCli],
  ...[nuxtModule, quasar, docusaurus, gatsby, vitePress, unpluginComponents, unpluginAutoImport, unpluginPages],
  ...[vitest, jest, storybook, playwright, cypress, mocha, routeList, migrations],
];
