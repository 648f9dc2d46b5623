import { Explorer } from "../../explorer.ts";
import { formatSubject } from "../../protocol/subject.ts";
import { count } from "../../text/words.ts";
import { PANELS_FOLDER } from "../../panels/mod.ts";
import type { Freshness } from "../../protocol/panel.ts";
import { defineCommand } from "../command.ts";

export const command = defineCommand({
  query: true,
  async run({ repo, print }): Promise<number> {
    using explorer = new Explorer(repo);
    const { panels, problems } = await explorer.panels.current();
    const [stale, drifted] = (["stale", "drifted"] satisfies Freshness[]).map((wanted) =>
      [...panels.values()].filter(({ freshness }) => freshness === wanted).map(({ id, title, subject, faults }) => (
        { panel: id, file: `${PANELS_FOLDER}/${id}.json`, title, subject: formatSubject(subject), faults }
      ))
    );
    await print({ checked: panels.size, stale, drifted, problems }, () =>
      [
        ...stale.map(({ title, file, faults }) => [`Stale: ${title} (${file})`, ...faults].join("\n  ")),
        ...problems.map(({ message }) => message),
        `${count(panels.size, "panel")} checked: ${stale.length} stale, ${problems.length} unreadable, ` +
        `${drifted.length} whose subject changed outside the cited lines.`,
      ].join("\n"));
    return stale.length + problems.length > 0 ? 1 : 0;
  },
});
