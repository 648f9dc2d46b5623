import * as z from "zod";
import { formatSubject } from "../../protocol/subject.ts";
import { count } from "../../text/words.ts";
import { followSubject, PANELS_FOLDER } from "../../panels/mod.ts";
import { textsOf } from "../../protocol/citations.ts";
import { contentSchema } from "../../protocol/panel.ts";
import { withinBudget } from "../../reports/budget.ts";
import { panelHeadline, panelText } from "../../reports/panel.ts";
import { quotePath } from "../../reports/subject_context.ts";
import { defineTool, limit, questionId } from "../tool.ts";
import { pickUpToAnswer } from "./questions.ts";

const subject = z.string().min(1).max(100_000).describe('A file or folder path, "." for the repo, or FILE#NAME');

const KEPT = {
  edited: " A person had edited the earlier version, so it is kept inside the panel for them to review. Tell them so.",
  concurrent: " Another session had just written this panel; its version is kept inside for the user to review.",
  moved: " A note on this code's earlier path was here; it is kept inside for the user to review.",
};

export const writePanel = defineTool({
  name: "write_panel",
  description: "Save the lasting explanation of a subject and show it. It replaces that subject's panel. Start with " +
    "what the subject is for, and cite code as [`name`](path#L10-L24). A citation or an imports or calls arrow that does " +
    "not hold is refused with the right place: fix it and call again. Tables go in the Markdown. Add a block only where " +
    "it says more than prose. With steps it is a guided tour, saved beside the subject's panel under its title.",
  input: { subject, ...contentSchema.shape, question_id: questionId.optional() },
  alwaysLoad: true,
  async run({ subject, question_id, ...content }, { explorer }): Promise<string> {
    if (question_id !== undefined) await pickUpToAnswer(explorer.dispatcher, question_id);
    const { id, subject: saved, kept } = await explorer.panelWriter.write(subject, content);
    if (question_id !== undefined) {
      await explorer.conversation.answer(question_id, { kind: "panel", panel: id, title: content.title });
    }
    return `Saved ${PANELS_FOLDER}/${id}.json, on ${quotePath(saved)}, and shown in the page.${kept ? KEPT[kept] : ""}`;
  },
});

export const readNotes = defineTool({
  name: "read_notes",
  description:
    "List the repo's saved panels with their freshness, or read those on one subject with what has changed " +
    "since. Check here before you explain something from scratch.",
  input: {
    subject: subject.optional(),
    search: z.string().max(200).optional().describe("List only panels with this text"),
    limit,
  },
  readOnly: true,
  async run({ subject, search = "", limit }, { explorer: { panels, panelWriter } }): Promise<string> {
    const code = await panels.code();
    const checked = await panels.current();
    const all = [...checked.panels.values()];
    const wanted = subject && formatSubject(await followSubject(code, code.subject(subject)));
    const read = all.filter((panel) => formatSubject(panel.subject) === wanted);
    for (const panel of read) panelWriter.markSeen(panel);
    if (read.length > 0) return read.map(panelText).join("\n\n---\n\n");
    const listed = all.filter((panel) =>
      [panel.title, ...textsOf(panel)].join("\n").toLowerCase().includes(search.toLowerCase())
    );
    return withinBudget([
      `${wanted ? `There is no panel on ${wanted}. ` : ""}The repo has ${count(all.length, "panel")}${
        search ? `, ${listed.length} with that text` : ""
      }.`,
      {
        title: "Panels:",
        noun: "panel",
        items: listed.map((panel) => `  ${panelHeadline(panel)}${panel.summary ? `: ${panel.summary}` : ""}`),
      },
      { title: "Unreadable:", noun: "file", items: checked.problems.map(({ message }) => `  ${message}`) },
    ], limit);
  },
});
