import type { Framework } from "./framework.ts";

export const svelte: Framework = {
  types: {
    "svelte/store": `
      export interface Readable<T> { subscribe(run: (value: T) => void): () => void }
      export interface Writable<T> extends Readable<T> { set(value: T): void; update(next: (value: T) => T): void }
      type Values<S> = S extends Readable<infer T> ? T : { [K in keyof S]: S[K] extends Readable<infer T> ? T : any };
      export function writable<T = any>(value?: T, start?: (set: (value: T) => void) => unknown): Writable<T>;
      export function readable<T = any>(value?: T, start?: (set: (value: T) => void) => unknown): Readable<T>;
      export function derived<const S, T>(stores: S, make: (values: Values<S>) => T, first?: T): Readable<T>;
      export function derived(stores: unknown, make: (values: any, set: any) => unknown, first?: unknown): Readable<any>;
      export function get<T>(store: Readable<T>): T;
      global {
        type Rune = <T = any>(value?: T) => T;
        const $state: Rune & { raw: Rune; snapshot: Rune; eager: Rune };
        const $derived: Rune & { by<T>(get: () => T): T };
      }`,
  },
};
