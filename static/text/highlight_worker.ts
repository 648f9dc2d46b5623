import { expose } from "comlink";
import { common, createLowlight } from "lowlight";

/** A run of text and the classes that colour it. */
export type Token = [text: string, classes: string];

/** Each line is a JSON list of tokens, so that handing over a long file is cheap and only visible lines are parsed. */
export type Highlighter = (code: string, language: string) => Promise<string[]>;

const lowlight = createLowlight(common);
lowlight.registerAlias({
  xml: ["vue", "svelte", "astro"],
  markdown: ["mdx"],
  json: ["jsonc", "json5"],
  python: ["pyi", "pyw"],
});

type Node = ReturnType<typeof lowlight.highlight>["children"][number];

expose((code: string, language: string): string[] => {
  if (!lowlight.registered(language)) return [];
  const lines: Token[][] = [[]];
  function walk(node: Node, classes: string): void {
    if (node.type === "element") {
      for (const child of node.children) walk(child, String(node.properties.className).replaceAll(",", " "));
    } else if (node.type === "text") {
      for (const [at, text] of node.value.split("\n").entries()) {
        if (at > 0) lines.push([]);
        if (text) lines[lines.length - 1].push([text, classes]);
      }
    }
  }
  for (const node of lowlight.highlight(language, code).children) walk(node, "");
  return lines.map((line) => JSON.stringify(line));
});
