import { pointerSchema } from "../../protocol/pointer.ts";
import { firstOf } from "../../text/words.ts";
import { tidyPath } from "../../protocol/paths.ts";
import { defineTool } from "../tool.ts";

export const openExplorer = defineTool({
  name: "open_explorer",
  description: "Open the map of this repo in the user's browser.",
  input: {},
  async run(_, { page }): Promise<string> {
    if (await page.open()) return "The explorer is open in the user's browser.";
    return `No browser could be opened. Give the user this link, and do not open it yourself: ${page.exposedLink()}\n` +
      "It works once, for ten minutes. Over SSH or in a container, that same port must be forwarded.";
  },
});

export const show = defineTool({
  name: "show",
  description:
    "Point at the user's map: focus one module, light up a set or a path, or colour it by numbers from any " +
    "source (errors, coverage, traffic) with a legend. Each call replaces the last.",
  input: pointerSchema.shape,
  async run({ focus, highlight, path, values, ...rest }, { explorer }): Promise<string> {
    const { index } = await explorer.graph.current();
    const named = [...focus ? [focus] : [], ...highlight ?? [], ...path ?? [], ...Object.keys(values ?? {})];
    if (named.length === 0) throw new Error("Cannot show nothing: give focus, highlight, path or values");
    const unknown = named.filter((name) => !index.has(tidyPath(name)));
    const notice = `These are not files or folders of the repo: ${firstOf(unknown, 10).join(", ")}`;
    if (unknown.length === named.length) throw new Error(notice);
    if (explorer.pointers.size === 0) throw new Error("No page is open; call open_explorer first");
    const known = (names: string[]): string[] => names.map(tidyPath).filter((name) => index.has(name));
    const entries = Object.entries(values ?? {}).flatMap(([name, value]) => known([name]).map((path) => [path, value]));
    const pointer = {
      ...rest,
      focus: focus && known([focus])[0],
      highlight: highlight && known(highlight),
      path: path && known(path),
      values: entries.length > 0 ? Object.fromEntries(entries) : undefined,
    };
    explorer.pointers.tell({ type: "pointer", pointer });
    return `Shown on the map; if the user is typing, it is offered instead.${unknown.length > 0 ? ` ${notice}` : ""}`;
  },
});
