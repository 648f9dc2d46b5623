import type { Generated } from "./generated.ts";

/** Comments and scripts are matched too, so that what is inside them is passed over. */
const HANDLER = /<!--[^]*?(?:-->|$)|<script[\s>][^]*?(?:<\/script\s*>|$)|\son[a-z]+=(?:"([^"]*)"|'([^']*)')/gi;

/** Writes the statements of a page's attributes such as `onclick`, unless a server's template fills them in. */
export function writeHandlers(code: Generated): void {
  for (const { index, 0: attribute, 1: double, 2: single } of code.source.matchAll(HANDLER)) {
    const handler = double ?? single;
    if (!handler || /\{[{%]|<[%?]|&\w+;/.test(handler)) continue;
    code.write("(event) => {").quote(handler, index + attribute.length - handler.length - 1).write("\n};");
  }
}
