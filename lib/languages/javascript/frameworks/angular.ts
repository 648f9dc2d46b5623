import { objectOf } from "../../json.ts";
import type { App } from "./app.ts";
import type { Framework } from "./framework.ts";

const LOADED = [
  "main",
  "browser",
  "server",
  "ssr",
  "polyfills",
  "scripts",
  "styles",
  "fileReplacements",
  "karmaConfig",
];

/** The options of every target and configuration. Nx has one project in each project.json. */
function optionsOf(app: App): unknown[] {
  return [app.settings, ...Object.values(objectOf(app.setting("projects")))].map(objectOf)
    .flatMap(({ architect, targets }) => Object.values(objectOf(architect ?? targets))).map(objectOf)
    .flatMap(({ options, configurations }) => [options, ...Object.values(objectOf(configurations))]).map(objectOf);
}

function baseOf(app: App): string {
  return app.use.file?.endsWith("project.json") ? "." : app.folder;
}

export const angular: Framework = {
  configs: /(^|\/)(angular|project|ng-package)\.json$/,
  aliases: (app) =>
    optionsOf(app).flatMap((options) =>
      app.roots(app.setting("stylePreprocessorOptions.includePaths", options), "styles", baseOf(app))
    ),
  entryPoints: (app) => [
    ...app.filesIn(optionsOf(app).map((options) => LOADED.map((name) => app.setting(name, options))), baseOf(app)),
    ...app.use.file?.endsWith("ng-package.json") ? app.filesIn(app.setting("lib.entryFile") ?? "src/public_api") : [],
  ],
  types: {
    "@angular/core": `
      export interface Signal<T> { (): T }
      export interface WritableSignal<T> extends Signal<T> {
        set(value: T): void; update(next: (value: T) => T): void; asReadonly(): Signal<T>;
      }
      export class InjectionToken<T> { constructor(description: string, options?: unknown); private type: T }
      type Token<T> = (abstract new (...args: any[]) => T) | InjectionToken<T>;
      type Input = { <T>(value?: T, options?: unknown): Signal<T>; required<T>(options?: unknown): Signal<T> };
      type Query = <T>(token: Token<T> | string, options?: unknown) => Signal<T>;
      export function inject<T>(token: Token<T>, options?: unknown): T;
      export function signal<T>(value: T, options?: unknown): WritableSignal<T>;
      export function computed<T>(get: () => T, options?: unknown): Signal<T>;
      export const input: Input, viewChild: Query & { required: Query };`,
  },
};
