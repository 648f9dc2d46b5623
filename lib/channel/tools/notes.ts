import * as z from "zod";
import { formatSubject } from "../../protocol/subject.ts";
import { count } from "../../text/words.ts";
import type { Explorer } from "../../explorer.ts";
import { editContent, editPanel, followSubject, Refusal } from "../../panels/mod.ts";
import { panelPath, textsOf } from "../../protocol/citations.ts";
import { contentSchema, type Panel, type PanelContent, panelText as panelTextSchema } from "../../protocol/panel.ts";
import { listSection, withinBudget } from "../../reports/budget.ts";
import { panelLine, panelText } from "../../reports/panel.ts";
import { quotePath } from "../../reports/quote.ts";
import { defineTool, limit, questionId, type Tool } from "../tool.ts";
import { pickUpToAnswer } from "./questions.ts";

const subject = z.string().min(1).max(100_000).describe(
  'A file or folder path, "." for the repo, FILE#NAME or a route',
);

const KEPT = {
  edited: " A person had edited the earlier version, so it is kept inside the panel for them to review. Tell them so.",
  concurrent: " Another session had just written this panel; its version is kept inside for the user to review.",
  moved: " A note on this code's earlier path was here; it is kept inside for the user to review.",
};

const MOST_DRAFTS = 20;

interface Draft {
  subject: string;
  content: PanelContent;
  question?: string;
}

async function readSaved(name: string, { graph, panels, panelWriter }: Explorer): Promise<Panel> {
  await graph.current();
  const panel = (await panels.all()).find(({ id }) => name === id || name === panelPath(id));
  if (!panel) throw new Error(`There is no panel or draft "${name}"; read_notes lists the saved ones`);
  panelWriter.markSeen(panel);
  return panel;
}

/** `write_panel` and `mend_panel`, which share the drafts that were refused. */
export const panelTools: Tool = (server, context) => {
  const refused = new Map<string, Draft>();
  let refusals = 0;

  async function save(draft: Draft, explorer: Explorer): Promise<string> {
    const { dispatcher, conversation, panelWriter } = explorer;
    const { content, question } = draft;
    if (question !== undefined) await pickUpToAnswer(dispatcher, question);
    const { id, subject: saved, kept } = await panelWriter.write(draft.subject, content).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      refusals++;
      refused.set(`draft-${refusals}`, draft);
      refused.delete(`draft-${refusals - MOST_DRAFTS}`);
      throw new Error(`${error.message}\nSend only the corrections: call mend_panel with panel "draft-${refusals}".`);
    });
    if (question !== undefined) await conversation.answer(question, { kind: "panel", panel: id, title: content.title });
    return `Saved ${panelPath(id)}, on ${quotePath(saved)}, and shown in the page.${kept ? KEPT[kept] : ""}`;
  }

  defineTool({
    name: "write_panel",
    description:
      "Save the lasting explanation of a subject and show it. It replaces that subject's panel. Start with " +
      "what the subject is for, and cite code as [`name`](path#L10-L24). Link another note as [title](its file). A " +
      "citation or an imports or calls arrow that does not hold is refused with the right place: fix it with " +
      "mend_panel. Tables go in the Markdown. Add a block only where it says more than prose. With steps it is a " +
      "guided tour, saved beside the subject's panel under its title.",
    input: { subject, ...contentSchema.shape, question_id: questionId.optional() },
    alwaysLoad: true,
    run: ({ subject, question_id, ...content }, { explorer }) =>
      save({ subject, content, question: question_id }, explorer),
  })(server, context);

  defineTool({
    name: "mend_panel",
    description: "Correct a refused draft or a saved panel without sending it again. In a saved one, citations " +
      "point to where their code is now, as read_notes shows them; give no edits if its text is still true.",
    input: {
      panel: z.string().max(300).describe("The draft's name from the refusal, or a saved panel's file"),
      edits: z.array(z.object({
        old: panelTextSchema.min(1).describe("Text that stands exactly once in the panel, such as a link's target"),
        new: panelTextSchema,
      })).max(100).default([]),
      subject: subject.optional().describe("Only to correct a draft's subject"),
      question_id: questionId.optional(),
    },
    alwaysLoad: true,
    async run({ panel, edits, subject, question_id }, { explorer }): Promise<string> {
      const draft = refused.get(panel);
      if (draft) {
        const content = editContent(draft.content, edits);
        return await save(
          { subject: subject ?? draft.subject, content, question: question_id ?? draft.question },
          explorer,
        );
      }
      const saved = await readSaved(panel, explorer);
      const content = editPanel(saved, edits);
      return await save({ subject: formatSubject(saved.subject), content, question: question_id }, explorer);
    },
  })(server, context);
};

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
    const missing = wanted ? `There is no panel on ${wanted}. ` : "";
    const matching = search ? `, ${listed.length} with that text` : "";
    return withinBudget([
      `${missing}The repo has ${count(all.length, "panel")}${matching}.`,
      listSection("Panels:", "panel", listed.map(panelLine)),
      listSection("Unreadable:", "file", checked.problems.map(({ message }) => message)),
    ], limit);
  },
});
