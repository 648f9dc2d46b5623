import { withoutComments } from "../extract/value_uses.ts";
import type { Generated } from "./generated.ts";
import { hasWord } from "../../../text/lines.ts";

/** `$cart` reads the store `cart`, unless it is one of Svelte's runes, or starts a string such as `"$lib/cart"`. */
const STORE = /(?<![\w$"'`]|[^.]\.)\$(?!(?:state|derived|props|effect|bindable|inspect|host)\b)([A-Za-z_]\w*)/g;
const VALUE_OF = "(null! as <T = any>(store: { subscribe(run: (value: T) => void): unknown }) => T)";

/**
 * Adds a use of the store to a component's statements for each `$store` in them or in its script, and gives the code
 * that declares those values.
 */
export function addStores(statements: Generated, script: string): string {
  const inScript = withoutComments(script).matchAll(STORE).map(({ index, 1: name }) => ({ name, at: index }));
  const inMarkup = statements.text.matchAll(STORE).map(({ index, 1: name }) => ({ name, at: script.length + index }));
  const uses = [...inScript, ...inMarkup].filter(({ name, at }) => !statements.isGlue(at) && hasWord(script, name));
  for (const { name, at } of uses) statements.quote(name, statements.originOf(at + 1)).write(";");
  return [...new Set(uses.map(({ name }) => name))].map((name) => `var $${name} = ${VALUE_OF}(${name});`).join("");
}
