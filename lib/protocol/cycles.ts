/**
 * The strongly connected components of a graph, by Tarjan's algorithm, single nodes included. A component comes after
 * every component that it reaches. The stack is explicit, because a chain of imports can be deeper than the call stack.
 */
export function stronglyConnected<Node>(nodes: Iterable<Node>, next: (node: Node) => Iterable<Node>): Node[][] {
  const components: Node[][] = [];
  const open: Node[] = [];
  /** A node's place in `open`, or Infinity once its component is complete. */
  const places = new Map<Node, number>();
  const trail: { place: number; lowest: number; rest: Iterator<Node> }[] = [];

  function enter(node: Node): void {
    places.set(node, open.length);
    trail.push({ place: open.length, lowest: open.length, rest: next(node)[Symbol.iterator]() });
    open.push(node);
  }

  for (const start of nodes) {
    if (!places.has(start)) enter(start);
    while (trail.length > 0) {
      const top = trail[trail.length - 1];
      const step = top.rest.next();
      if (!step.done) {
        const place = places.get(step.value);
        if (place === undefined) enter(step.value);
        else top.lowest = Math.min(top.lowest, place);
        continue;
      }
      trail.pop();
      if (top.lowest < top.place) {
        const parent = trail[trail.length - 1];
        parent.lowest = Math.min(parent.lowest, top.lowest);
        continue;
      }
      const component = open.splice(top.place);
      for (const node of component) places.set(node, Infinity);
      components.push(component);
    }
  }
  return components;
}

/** The sets of two or more nodes that all reach each other, each sorted, largest first. One package alone is none. */
export function cyclesOf(edges: readonly { from: string; to: string; inPackage?: true }[]): string[][] {
  const outgoing = Map.groupBy(edges, ({ from }) => from);
  const spansPackages = (members: Set<string>): boolean =>
    members.values().some((node) => outgoing.get(node)?.some(({ to, inPackage }) => !inPackage && members.has(to)));
  return stronglyConnected(outgoing.keys(), (node) => outgoing.get(node)?.map(({ to }) => to) ?? [])
    .filter((component) => component.length > 1 && spansPackages(new Set(component)))
    .map((component) => component.sort())
    .sort((a, b) => b.length - a.length || (a[0] < b[0] ? -1 : 1));
}
