import { Explorer } from "../../explorer.ts";
import { formatSubject } from "../../protocol/subject.ts";
import { count } from "../../text/words.ts";
import { duplicatesIn, holdsUncitedLines } from "../../panels/mod.ts";
import { panelPath } from "../../protocol/citations.ts";
import type { Freshness } from "../../protocol/panel.ts";
import { defineCommand } from "../command.ts";

function panelsWithUncitedLines({ panels }: Explorer): string[] {
  return [...panels.store.readAll()].filter(([, loaded]) => "value" in loaded && holdsUncitedLines(loaded.value.file))
    .map(([id]) => id);
}

export const command = defineCommand({
  query: true,
  options: { fix: { help: "Remove from each panel's file any source that it stores and does not cite" } },
  async run({ repo, flag, print }): Promise<number> {
    using explorer = new Explorer(repo);
    const { panels, problems } = await explorer.panels.current();
    const exposing = panels.size > 0 ? panelsWithUncitedLines(explorer) : [];
    const [fixed, uncited] = flag("fix") ? [exposing, []] : [[], exposing];
    for (const id of fixed) await explorer.panelEditor.rewrite(id);
    const [stale, drifted] = (["stale", "drifted"] satisfies Freshness[]).map((wanted) =>
      [...panels.values()].filter(({ freshness }) => freshness === wanted).map(({ id, title, subject, faults }) => (
        { panel: id, file: panelPath(id), title, subject: formatSubject(subject), faults }
      ))
    );
    const duplicates = duplicatesIn(panels.values()).map((same) => (
      { subject: formatSubject(same[0].subject), files: same.map(({ id }) => panelPath(id)) }
    ));
    await print({ checked: panels.size, stale, drifted, problems, duplicates, uncited: uncited.map(panelPath) }, () =>
      [
        ...stale.map(({ title, file, faults }) => [`Stale: ${title} (${file})`, ...faults].join("\n  ")),
        ...problems.map(({ message }) => message),
        ...duplicates.map(({ subject, files }) => `Duplicate panels on ${subject}: ${files.join(", ")}. Keep one.`),
        ...uncited.map((id) => `${panelPath(id)} stores source that it does not cite, or a secret. Run "check --fix".`),
        ...fixed.map((id) => `Removed the uncited source from ${panelPath(id)}.`),
        `${count(panels.size, "panel")} checked: ${stale.length} stale, ${problems.length} unreadable, ` +
        `${drifted.length} whose subject changed outside the cited lines.`,
      ].join("\n"));
    return stale.length + problems.length + duplicates.length > 0 ? 1 : 0;
  },
});
