import { type Text, UNKNOWN, unknownFrom, type Value } from "./values.ts";

// Strings of which only parts are known.

const MAX_TEXT = 4000;
const MAX_PARTS = 60;

export function text(value: string): Text {
  return { type: "text", parts: value === "" ? [] : [value] };
}

/** Stands in a string for what is only known when the program runs. It is a private-use character. */
export const HOLE = "\uE000";

/** The first string that a value may read as, with a `HOLE` for each unknown part. */
export function withHoles(value: Value): string {
  return textsOf(value)[0].parts.map((part) => typeof part === "string" ? part : HOLE).join("");
}

/** The opposite of `withHoles`. `fill` gives what stands in each hole. */
export function fromHoles(whole: string, fill: () => Text["parts"][number] = () => UNKNOWN): Text {
  return fromParts(whole.split(/(\uE000)/).map((part) => part === HOLE ? fill() : part));
}

/** The string, if all of it is known. */
export function stringOf(value: Value | undefined): string | undefined {
  if (value?.type !== "text" || value.parts.length > 1) return undefined;
  const [only = ""] = value.parts;
  return typeof only === "string" ? only : undefined;
}

export function keyOf(value: Value): string | undefined {
  return value.type === "constant" ? String(value.value) : stringOf(value);
}

export function fromParts(all: Text["parts"]): Text {
  const parts: Text["parts"] = [];
  for (const part of all) {
    const last = parts.at(-1);
    if (typeof part === "string" && typeof last === "string") parts[parts.length - 1] = last + part;
    else if (part !== "") parts.push(part);
  }
  const isHuge = parts.length > MAX_PARTS || parts.some((part) => typeof part === "string" && part.length > MAX_TEXT);
  return { type: "text", parts: isHuge ? [UNKNOWN] : parts };
}

/** Each string that the value may read as. */
export function textsOf(value: Value): Text[] {
  if (value.type === "text") return [value];
  if (value.type === "oneOf") return value.options.flatMap(textsOf);
  if (value.type === "native" && value.text) return textsOf(value.text());
  if (value.type === "constant" && typeof value.value === "number") return [text(String(value.value))];
  if (value.type === "external") return [fromParts([{ ...unknownFrom([value]), name: value.name }])];
  return [fromParts([value.type === "unknown" ? value : UNKNOWN])];
}

export function mapLiterals({ parts }: Text, change: (literal: string) => string): Text {
  return fromParts(parts.map((part) => typeof part === "string" ? change(part) : part));
}
