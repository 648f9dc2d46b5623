import type { Diagnostic } from "tsnative/async";

/** A value that may be null or undefined is read, called, taken apart or handed on. */
const NULLABLE = /\bis possibly '|'(undefined|null)' is not assignable|does not exist on type '.* \| (undefined|null)'/;
/** Only a variable or a member can be narrowed. */
const NARROWABLE = /(?<![\w$])(?!(?:null|undefined)\b)[A-Za-z_$][\w$]*(?:\.[\w$]+)*/g;

/** The code whose tests still hold at a position. Those outside a top-level function or class do not hold in it. */
function codeBefore(text: string, position: number): string {
  const before = text.slice(0, position);
  let start = before.lastIndexOf("\n");
  // A top-level statement starts at the margin.
  while (start > 0 && /[\s})]/.test(text[start + 1])) start = before.lastIndexOf("\n", start - 1);
  const statement = before.slice(start + 1);
  return /^((export|default|async|abstract) )*(function|class)\b/.test(statement) ? statement : before;
}

/**
 * The value that an error is about, up to any call, whose result cannot be narrowed. Where a value is assigned or
 * returned, the error points at what stands before it.
 */
function valueAt({ text, pos, end }: Diagnostic, source: string): string {
  const rest = /^(Type|Property) /.test(text) ? /^(.*[=(]\r?\n)*.*/.exec(source.slice(end, end + 500))?.[0] : "";
  return (source.slice(pos, end) + rest).slice(0, 500).split(/[\w$.]+\(/)[0];
}

/** Whether some code tests or assigns a part of a value. */
function mayNarrow(code: string, value: string): boolean {
  const plain = code.replaceAll("?.", ".");
  return (value.replace(/\s*\??\./g, ".").match(NARROWABLE) ?? []).map(RegExp.escape).some((name) => {
    const test = String.raw`[!(]${name}(?![\w$.?:(])`;
    const assignment = String.raw`(?<![\w$.]|(const|let|var) )${name} ?(\?\?|\|\||!)?=(?![>{])`;
    return new RegExp(`${test}|${assignment}`).test(plain);
  });
}

/** Whether an error is about a null that a function of an absent package may rule out, as `notFound()` does. */
export function mayBeRuledOut(diagnostic: Diagnostic, message: string, source: string): boolean {
  return NULLABLE.test(message) && mayNarrow(codeBefore(source, diagnostic.pos), valueAt(diagnostic, source));
}
