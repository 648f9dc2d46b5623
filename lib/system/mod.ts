export { LiveSystem } from "./live_system.ts";
export { mayServe } from "./may_serve.ts";
