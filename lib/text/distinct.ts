/** The first item for each key, in order. */
export function distinct<Item>(items: Item[], keyOf: (item: Item) => string = (item) => JSON.stringify(item)): Item[] {
  return [...Map.groupBy(items, keyOf).values()].map(([first]) => first);
}
