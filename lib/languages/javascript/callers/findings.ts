import type * as ast from "tsnative/ast";
import type { Site, SiteKind } from "../../../protocol/symbols.ts";
import { compareSites } from "../../sites.ts";
import type { Located } from "../compiler/compilation.ts";

/** How a value is reached from the symbol that was asked about. */
export interface Access {
  /** False once a step is one that the compiler cannot vouch for. */
  sure: boolean;
  /** The last name on the way that is not the symbol's own. */
  via?: string;
  /** How many calls away the symbol is: 1 for a function that returns it. */
  depth: number;
  /** Set where only calls reach the symbol: to mention a subclass is not to mention its base. */
  callsOnly?: true;
}

export const DIRECT: Access = { sure: true, depth: 0 };
export const UNSURE: Access = { sure: false, depth: 0 };

interface Finding extends Located {
  kind: SiteKind;
  access: Access;
}

/** Lower is better. Accesses are followed in no fixed order, so the order must be total. */
function rank({ kind, access: { sure, via = "" } }: Finding): string {
  return `${Number(kind === "reference")}${Number(!sure)}${via}`;
}

/** The sites that a flow has reached, each by its most direct access. */
export class Findings {
  readonly #byNode = new Map<ast.Node, Finding>();

  /** Of a value that can be called, a use that is in doubt is kept only if it is a call. */
  constructor(private readonly isCallable: boolean) {}

  add({ parsed, node }: Located, kind: SiteKind, access: Access): void {
    if (parsed.isGlue(node)) return;
    if (access.depth > 0 || (kind === "reference" && ((!access.sure && this.isCallable) || access.callsOnly))) return;
    const [finding, known] = [{ parsed, node, kind, access }, this.#byNode.get(node)];
    if (!known || rank(finding) < rank(known)) this.#byNode.set(node, finding);
  }

  /** Calls first, then references. */
  sites(sure: boolean): Site[] {
    return [...this.#byNode.values()].filter(({ access }) => access.sure === sure).sort((a, b) =>
      a.node.pos - b.node.pos
    )
      .map(({ parsed, node, kind, access: { via } }) => ({ ...parsed.site(node, kind), ...via && { via } }))
      .sort(compareSites);
  }
}
