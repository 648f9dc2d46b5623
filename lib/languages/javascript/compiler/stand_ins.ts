const ANGULAR = `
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
  export const input: Input, viewChild: Query & { required: Query };`;

const PINIA = `
  type Values<G> = { [K in keyof G]: G[K] extends (...args: any[]) => infer R ? R : never };
  type Options<S, G, A> = {
    id?: string; state?: () => S; getters?: G & ThisType<S & Values<G>>; actions?: A & ThisType<S & Values<G> & A>;
    [option: string]: unknown;
  };
  export function defineStore<T>(id: unknown, setup: (helpers: any) => T, options?: unknown): (pinia?: unknown) => T;
  export function defineStore<S, G, A>(id: unknown, options: Options<S, G, A>): (pinia?: unknown) => S & Values<G> & A;
  export function defineStore<S, G, A>(options: Options<S, G, A>): (pinia?: unknown) => S & Values<G> & A;`;

const REDUX_TOOLKIT = `
  type Calls<T> = { [K in keyof T]: (...args: any[]) => any };
  export function createSlice<R, S>(options: { reducers: R | ((create: any) => R); selectors?: S; [option: string]: unknown }): {
    name: string; reducer: any; actions: Calls<R>; caseReducers: R; selectors: Calls<S>; [member: string]: any;
  };`;

const SVELTE = `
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
  }`;

/** `R` is the state of a store that states no type. `T` cannot be inferred, since `set` and `get` need it first. */
const ZUSTAND = `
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

const ZUSTAND_MIDDLEWARE = `
  type Maker<T, R> =
    (set: (next: Partial<T> | ((state: T) => unknown), ...rest: any[]) => void, get: () => T, store: any) => R;
  type Middleware = <T = any, R = T>(make: Maker<T, R>, options?: any) => Maker<T, R>;
  export const persist: Middleware, devtools: Middleware, subscribeWithSelector: Middleware, immer: Middleware;
  export function combine<T, U>(state: T, make: (set: any, get: () => T, store: any) => U): Maker<any, T & U>;`;

const ZUSTAND_SHALLOW = "export function useShallow<S, U>(select: (state: S) => U): (state: S) => U;";

/** For each module of a store or an injector, the few types that calls are followed through. */
export const STAND_IN_TYPES: Record<string, string> = {
  "@angular/core": ANGULAR,
  "@reduxjs/toolkit": REDUX_TOOLKIT,
  "pinia": PINIA,
  "svelte/store": SVELTE,
  "zustand": ZUSTAND,
  "zustand/vanilla": ZUSTAND,
  "zustand/traditional": ZUSTAND,
  "zustand/middleware": ZUSTAND_MIDDLEWARE,
  "zustand/middleware/immer": ZUSTAND_MIDDLEWARE,
  "zustand/shallow": ZUSTAND_SHALLOW,
  "zustand/react/shallow": ZUSTAND_SHALLOW,
};
