import { safePattern } from "../patterns.ts";
import type { Methods } from "./builtins.ts";
import { concat, mapTexts } from "./options.ts";
import { fromHoles, fromParts, HOLE, mapLiterals, stringOf, text, withHoles } from "./strings.ts";
import { type Call, list, type Native, native, type Text, truth, UNKNOWN, unknownFrom, type Value } from "./values.ts";

// The functions on strings and URLs that the languages have in common.

export const AS_TEXT: Native = native(({ args }) => concat(args.slice(0, 1)));
export const JOIN_PATH: Native = native(({ args }) => joinWithSlashes(args));

function includes({ parts }: Text, { args: [wanted] }: Call): Value {
  const word = stringOf(wanted);
  if (word === undefined) return UNKNOWN;
  const literals = parts.filter((part) => typeof part === "string");
  return truth(
    literals.some((literal) => literal.includes(word)) || (literals.length < parts.length ? undefined : false),
  );
}

function hasAtEdge({ parts }: Text, edge: "start" | "end", wanted: Value | undefined): Value {
  const [part = "", word] = [parts.at(edge === "start" ? 0 : -1), stringOf(wanted)];
  if (typeof part !== "string" || word === undefined) return UNKNOWN;
  const has = (whole: string, piece: string): boolean =>
    edge === "start" ? whole.startsWith(piece) : whole.endsWith(piece);
  return truth(has(part, word) || (parts.length > 1 && has(word, part) ? undefined : false));
}

/** Takes what a pattern matches off the known ends of a string. */
function trim({ parts }: Text, edges: "start" | "end" | "both", pattern: string): Text {
  return fromParts(parts.map((part, at) => {
    if (typeof part !== "string") return part;
    const rest = at === 0 && edges !== "end" ? part.replace(new RegExp(`^${pattern}`), "") : part;
    return at === parts.length - 1 && edges !== "start" ? rest.replace(new RegExp(`${pattern}$`), "") : rest;
  }));
}

function runOf(characters: Value | undefined): string {
  return `[${RegExp.escape(stringOf(characters) ?? " \t\n")}]+`;
}

/** Replaces each match with what `fill` makes of it. The holes stay where they are. */
export function substitute(subject: Text, pattern: RegExp, fill: (match: RegExpExecArray) => Value): Value {
  const holes = subject.parts.filter((part) => typeof part !== "string");
  const whole = subject.parts.map((part) => typeof part === "string" ? part.replaceAll(HOLE, "") : HOLE).join("");
  const restore = (piece: string): Text => fromHoles(piece, () => holes.shift() ?? UNKNOWN);
  const pieces: Value[] = [];
  let end = 0;
  for (const match of pattern.global ? whole.matchAll(pattern) : [pattern.exec(whole)]) {
    if (!match) continue;
    if (match[0].includes(HOLE)) return unknownFrom([subject]);
    pieces.push(restore(whole.slice(end, match.index)), fill(match));
    end = match.index + match[0].length;
  }
  return concat([...pieces, restore(whole.slice(end))]);
}

function replace(subject: Text, call: Call, scope: "first" | "all"): Value {
  const [wanted = UNKNOWN, by = UNKNOWN] = call.args;
  const word = stringOf(wanted);
  const pattern = wanted.type === "regex"
    ? safePattern(wanted.source, wanted.flags, withHoles(subject).length)
    : word && new RegExp(RegExp.escape(word), scope === "all" ? "g" : "");
  // A placeholder that is filled in is a parameter before and after.
  const hasPlaceholder = subject.parts.some((part) => typeof part === "string" && /\{\w+\}|\/:\w/.test(part));
  if (!pattern && hasPlaceholder) return subject;
  if (!pattern) return unknownFrom([subject]);
  return substitute(subject, pattern, (match) => {
    if (by.type === "function") return call.evaluator.call(by, [...match].map((group) => text(group ?? "")), call);
    const template = stringOf(by);
    return template ? text(template.replace(/\$(\d|&)/g, (_, group) => match[Number(group) || 0] ?? "")) : by;
  });
}

/** Fills in a format of `printf`'s kind. */
export function printf(format: Value | undefined, args: Value[]): Value {
  return mapTexts(format, (one) => {
    let next = 0;
    return substitute(one, /%(?:\[(\d+)\]|\(\w+\))?[-+#\d.]*[a-zA-Z%]/g, ([verb, position]) => {
      if (position) next = Number(position) - 1;
      return verb === "%%" ? text("%") : args[next++] ?? UNKNOWN;
    });
  });
}

export function join(items: Value | undefined, separator: Value): Value {
  if (items?.type !== "list") return unknownFrom(items ? [items] : []);
  return concat(items.items.flatMap((item, at) => at === 0 ? [item] : [separator, item]));
}

function split(subject: Text, { args: [separator] }: Call): Value {
  const [whole, word] = [stringOf(subject), stringOf(separator)];
  return whole === undefined || !word ? unknownFrom([subject]) : list(whole.split(word).map(text));
}

export const TEXT = {
  upper: (subject) => mapLiterals(subject, (literal) => literal.toUpperCase()),
  lower: (subject) => mapLiterals(subject, (literal) => literal.toLowerCase()),
  startsWith: (subject, { args }) => hasAtEdge(subject, "start", args[0]),
  endsWith: (subject, { args }) => hasAtEdge(subject, "end", args[0]),
  trim: (subject, { args }) => trim(subject, "both", runOf(args[0])),
  trimStart: (subject, { args }) => trim(subject, "start", runOf(args[0])),
  trimEnd: (subject, { args }) => trim(subject, "end", runOf(args[0])),
  trimPrefix: (subject, { args }) => trim(subject, "start", RegExp.escape(stringOf(args[0]) ?? "")),
  trimSuffix: (subject, { args }) => trim(subject, "end", RegExp.escape(stringOf(args[0]) ?? "")),
  replaceFirst: (subject, call) => replace(subject, call, "first"),
  replaceAll: (subject, call) => replace(subject, call, "all"),
  includes,
  split,
} satisfies Methods<Text>;

/** Joins the pieces of a path with one slash between each two. */
export function joinWithSlashes(pieces: Value[]): Value {
  const joined = join(list(pieces.filter((piece) => stringOf(piece) !== "")), text("/"));
  return mapTexts(joined, (one) => mapLiterals(one, (literal) => literal.replace(/(?<!:)\/{2,}/g, "/")));
}

/** A URL that may be relative, as seen from another. */
export function resolveUrl(url: Value, base: Value): Value {
  return mapTexts(url, (one) =>
    mapTexts(base, (from) => {
      const [relative, whole] = [stringOf(one), stringOf(from)];
      const parsed = relative === undefined || whole === undefined ? null : URL.parse(relative, whole);
      if (parsed) return text(parsed.href.replaceAll("%7B", "{").replaceAll("%7D", "}"));
      const [[start], [root]] = [one.parts, from.parts];
      if (typeof start !== "string" || /^\w+:\/\//.test(start)) return one;
      if (!start.startsWith("/")) return joinWithSlashes([from, one]);
      return concat([
        fromParts([typeof root === "string" ? /^\w+:\/\/[^/]+/.exec(root)?.[0] ?? UNKNOWN : root ?? ""]),
        one,
      ]);
    }));
}
