import { sameData } from "../../protocol/graph_patch.ts";
import type { System } from "../../protocol/system.ts";
import type { Comparison, Found } from "../comparison.ts";
import { findingsOn, listing } from "./wording.ts";

/** An address, a compose file's image or a schema's database. */
const NAMES_SERVICE = /:\/\/|\b(image|provider|ENGINE|dialect)\b["']?\s*[:=]/;

/** Whether a change can have brought a service in, which is far quicker to tell than whether it did. */
export function mayAddService(comparison: Comparison): boolean {
  const { files, before, now } = comparison;
  return files.some(({ file, was = file }) => {
    const module = now.index.module(file);
    if (!module || module.role === "test" || module.role === "generated" || /\.(mdx?|svg|txt)$/.test(file)) {
      return false;
    }
    return !sameData(module.packages, before.index.module(was)?.packages ?? []) ||
      comparison.lines(file).added.values().some((text) => NAMES_SERVICE.test(text));
  });
}

/** The databases, queues, caches and outside APIs that the base did not talk to. */
export function servicesFound(before: System, now: System): Found {
  const known = new Set(before.services.map(({ name }) => name));
  const fresh = now.services.filter(({ name, uses, declared }) =>
    !known.has(name) && uses.length + declared.length > 0
  );
  const findings = findingsOn(
    "service",
    fresh.map(({ name, uses, declared }) => [name, uses.length > 0 ? uses : declared]),
    listing("new service"),
  );
  return { findings };
}
