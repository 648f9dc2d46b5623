import type { Framework } from "./framework.ts";

export const reduxToolkit: Framework = {
  types: {
    "@reduxjs/toolkit": `
      type Calls<T> = { [K in keyof T]: (...args: any[]) => any };
      export function createSlice<R, S>(options: { reducers: R | ((create: any) => R); selectors?: S; [option: string]: unknown }): {
        name: string; reducer: any; actions: Calls<R>; caseReducers: R; selectors: Calls<S>; [member: string]: any;
      };`,
  },
};
