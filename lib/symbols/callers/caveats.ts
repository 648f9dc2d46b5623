import { firstOf } from "../../model/words.ts";
import type { Compilation } from "../compiler/compilation.ts";

const MOST_NAMED = 5;

export function listed(items: Iterable<string>): string {
  return firstOf([...new Set(items)].sort(), MOST_NAMED).join(", ");
}

/** Says which files the compiler was not given. */
export function unreadCaveats({ scripts }: Compilation): string[] {
  const unread = [...scripts].filter(([, { failure }]) => failure).map(([file]) => file);
  return unread.length > 0 ? [`Not searched, as too large or unreadable: ${listed(unread)}.`] : [];
}

/** Says in which of the files the parser had to guess. */
export async function syntaxCaveats(files: string[], compilation: Compilation): Promise<string[]> {
  const broken = await compilation.withSyntaxErrors(files);
  return broken.length > 0 ? [`A syntax error may hide calls in ${listed(broken)}.`] : [];
}
