/** The items under each key, the largest group first. */
export function largestGroups<Item, Key>(items: Item[], keyOf: (item: Item) => Key): [Key, Item[]][] {
  return [...Map.groupBy(items, keyOf)].sort(([, a], [, b]) => b.length - a.length);
}
