export { LiveSystem } from "./live_system.ts";
