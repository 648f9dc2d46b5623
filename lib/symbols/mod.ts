export { Symbols } from "./symbols.ts";
