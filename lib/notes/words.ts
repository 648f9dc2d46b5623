/** The words of a name, in lower case and roughly in the singular, without a file's extension. */
export function wordsOf(name: string): string[] {
  const spaced = name.replace(/\.\w+$/, "").replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
  return spaced.match(/[a-z]+/g)?.map((word) => word.replace(/ies$/, "y").replace(/(?<![su])s$/, "")) ?? [];
}
