import { computed, type ReadonlySignal } from "@preact/signals";
import { isSourceCode } from "../../lib/protocol/graph.ts";
import type { GraphIndex } from "../../lib/protocol/graph_index.ts";
import { formatSubject, subjectModules } from "../../lib/protocol/subject.ts";
import type { Subject } from "../../lib/protocol/subject_schema.ts";

/** The map regroups a folder as files come and go. A group is still the same one while it keeps this share of them. */
const SAME_GROUP_SHARE = 0.75;

/** Finds the panels or threads on a subject. */
export function bySubject<Item extends { subject: Subject }>(
  items: ReadonlySignal<Item[]>,
  index: ReadonlySignal<GraphIndex | undefined>,
): (subject: Subject) => Item[] {
  function filesOf(subject: Subject): Set<string> {
    const modules = index.value ? subjectModules(index.value, subject) : [];
    return new Set(modules.filter(isSourceCode).map(({ id }) => id));
  }
  const bySpelling = computed(() => Map.groupBy(items.value, ({ subject }) => formatSubject(subject)));
  const onGroups = computed(() =>
    items.value.filter(({ subject }) => subject.kind === "group").map((item) => ({
      item,
      files: filesOf(item.subject),
    }))
  );
  return (subject) => {
    const exact = bySpelling.value.get(formatSubject(subject)) ?? [];
    if (subject.kind !== "group" || subject.paths.length > 1 || onGroups.value.length === 0) return exact;
    const own = filesOf(subject);
    const alike = onGroups.value.filter(({ files }) =>
      files.intersection(own).size / files.union(own).size >= SAME_GROUP_SHARE
    );
    return [...new Set([...exact, ...alike.map(({ item }) => item)])];
  };
}
