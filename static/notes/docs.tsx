import { BookText, Scale } from "lucide-preact";
import type { JSX } from "preact";
import { type Doc, isMarkdown } from "../../lib/protocol/docs.ts";
import { parentOf, ROOT } from "../../lib/protocol/paths.ts";
import { subjectPaths } from "../../lib/protocol/subject.ts";
import type { Subject } from "../../lib/protocol/subject_schema.ts";
import { useApp } from "../state/app.ts";
import { useAnswer } from "../state/use_answer.ts";
import type { View } from "../state/view.ts";
import { FoldedCaveats } from "../ui/awaited.tsx";
import { List } from "../ui/list.tsx";
import { Row } from "../ui/row.tsx";
import { Section } from "../ui/section.tsx";

const MOST_PATHS = 50;

export function DocIcon({ doc }: { doc: Doc }): JSX.Element {
  return doc.kind === "decision" ? <Scale size={14} aria-label="Decision" /> : <BookText size={14} />;
}

export function folderText({ path, title }: Doc): string {
  return parentOf(path) !== ROOT ? `${parentOf(path)}/` : path === title ? "" : path;
}

/** The source view of a document, at the section that holds a line. */
export function docSource(path: string, line?: number): View["source"] {
  return { path, start: line, end: line, formatted: isMarkdown(path) };
}

/** The repo's own documents on a subject. */
export function Docs({ subject }: { subject: Subject }): JSX.Element {
  const { backend, nav } = useApp();
  const paths = subjectPaths(subject).slice(0, MOST_PATHS);
  const answer = useAnswer("docsOn", backend.live && subject.kind !== "edge" ? { paths } : undefined);
  const { docs = [], caveats = [] } = answer.value ?? {};
  return (
    <Section title="Docs" count={docs.length}>
      <List items={docs} first={2} keyOf={({ path }) => path}>
        {(doc, place) => (
          <Row class="doc-row" title={doc.path} onClick={() => nav.go({ source: docSource(doc.path) })}>
            <DocIcon doc={doc} />
            <span class="name">{doc.title}</span>
            <span class="aside">{folderText(doc)}</span>
            {place === 0 && doc.lead && <span class="lead">{doc.lead}</span>}
          </Row>
        )}
      </List>
      <FoldedCaveats caveats={caveats} />
    </Section>
  );
}
