import type { Place } from "../../lib/protocol/system.ts";

/** A name in a line of code on the page. Its column counts from 0. */
export interface Name extends Place {
  column: number;
  range: Range;
}

const NAME = /[\p{ID_Start}$_#][\p{ID_Continue}$]*/gu;

function textNodesIn(node: Node): Text[] {
  return node instanceof Text ? [node] : [...node.childNodes].flatMap(textNodesIn);
}

/**
 * The names in the line that holds an element, apart from those in comments. Code takes part by giving the element
 * around a line's text a `data-line`, and any element around that a `data-file`.
 */
export function namesAround(element: EventTarget | null): Name[] {
  const code = element instanceof Element ? element.closest<HTMLElement>("[data-line]") : null;
  const file = code?.closest<HTMLElement>("[data-file]")?.dataset.file;
  if (!code || !file) return [];
  // Highlighting can split a name among several nodes.
  const characters = textNodesIn(code).flatMap((node) =>
    Array.from({ length: node.length }, (_, at) => ({ node, at }))
  );
  return [...code.textContent.matchAll(NAME)].flatMap(({ index: column, 0: text }) => {
    const [first, last] = [characters[column], characters[column + text.length - 1]];
    if (first.node.parentElement?.matches(".hljs-comment")) return [];
    const range = new Range();
    range.setStart(first.node, first.at);
    range.setEnd(last.node, last.at + 1);
    return [{ file, line: Number(code.dataset.line), column, range }];
  });
}

export function nameUnder({ target, clientX: x, clientY: y }: MouseEvent): Name | undefined {
  return namesAround(target).find(({ range }) =>
    [...range.getClientRects()].some(({ left, right, top, bottom }) => left <= x && x < right && top <= y && y < bottom)
  );
}

export function isSameName(a: Name | undefined, b: Name | undefined): boolean {
  return a?.file === b?.file && a?.line === b?.line && a?.column === b?.column;
}
