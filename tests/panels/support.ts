import { Explorer } from "../../lib/explorer.ts";
import { makeRepo } from "../support/repos.ts";
import { SHOP } from "../support/shop.ts";

/** A repo with the panels' machinery in this process. */
export function openPanels(files = SHOP) {
  const repo = makeRepo(files);
  const explorer = new Explorer(repo, { live: true });
  return {
    repo,
    explorer,
    write: ({ subject, ...content }) => explorer.panelWriter.write(subject, content),
    async checked() {
      await explorer.graph.current();
      const { panels, problems } = await explorer.panels.current();
      return { panels: [...panels.values()], problems: problems.map(({ message }) => message) };
    },
    [Symbol.dispose]() {
      explorer[Symbol.dispose]();
      repo[Symbol.dispose]();
    },
  };
}
