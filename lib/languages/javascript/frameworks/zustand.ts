import type { Framework } from "./framework.ts";

/** `R` is the state of a store that states no type. `T` cannot be inferred, since `set` and `get` need it first. */
const STORE = `
  export interface StoreApi<T> {
    getState(): T; getInitialState(): T; setState(next: Partial<T> | ((state: T) => unknown), ...rest: any[]): void;
    subscribe(...args: any[]): () => void;
  }
  export type StateCreator<T, _In = [], _Out = [], Slice = T> =
    (set: StoreApi<T>["setState"], get: () => T, store: StoreApi<T>) => Slice;
  type StateOf<S> = S extends { getState(): infer T } ? T : never;
  export type UseBoundStore<S> = S & { (): StateOf<S>; <U>(select: (state: StateOf<S>) => U, equal?: any): U };
  export function useStore<T>(store: StoreApi<T>): T;
  export function useStore<T, U>(store: StoreApi<T>, select: (state: T) => U, equal?: any): U;
  export function createStore<T = any, R = T>(make: StateCreator<T, [], [], R>): StoreApi<R>;
  export function createStore<T>(): (make: StateCreator<T>) => StoreApi<T>;
  export function create<T = any, R = T>(make: StateCreator<T, [], [], R>, equal?: any): UseBoundStore<StoreApi<R>>;
  export function create<T>(): (make: StateCreator<T>, equal?: any) => UseBoundStore<StoreApi<T>>;
  export { create as default, create as createWithEqualityFn, useStore as useStoreWithEqualityFn };`;

const MIDDLEWARE = `
  type Maker<T, R> =
    (set: (next: Partial<T> | ((state: T) => unknown), ...rest: any[]) => void, get: () => T, store: any) => R;
  type Middleware = <T = any, R = T>(make: Maker<T, R>, options?: any) => Maker<T, R>;
  export const persist: Middleware, devtools: Middleware, subscribeWithSelector: Middleware, immer: Middleware;
  export function combine<T, U>(state: T, make: (set: any, get: () => T, store: any) => U): Maker<any, T & U>;`;

const SHALLOW = "export function useShallow<S, U>(select: (state: S) => U): (state: S) => U;";

export const zustand: Framework = {
  types: {
    "zustand": STORE,
    "zustand/vanilla": STORE,
    "zustand/traditional": STORE,
    "zustand/middleware": MIDDLEWARE,
    "zustand/middleware/immer": MIDDLEWARE,
    "zustand/shallow": SHALLOW,
    "zustand/react/shallow": SHALLOW,
  },
};
