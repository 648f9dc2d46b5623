import type { Framework } from "./framework.ts";

export const pinia: Framework = {
  types: {
    pinia: `
      type Values<G> = { [K in keyof G]: G[K] extends (...args: any[]) => infer R ? R : never };
      type Options<S, G, A> = {
        id?: string; state?: () => S; getters?: G & ThisType<S & Values<G>>; actions?: A & ThisType<S & Values<G> & A>;
        [option: string]: unknown;
      };
      export function defineStore<T>(id: unknown, setup: (helpers: any) => T, options?: unknown): (pinia?: unknown) => T;
      export function defineStore<S, G, A>(id: unknown, options: Options<S, G, A>): (pinia?: unknown) => S & Values<G> & A;
      export function defineStore<S, G, A>(options: Options<S, G, A>): (pinia?: unknown) => S & Values<G> & A;`,
  },
  globals: { defineStore: "pinia" },
};
