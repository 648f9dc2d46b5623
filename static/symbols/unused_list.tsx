import type { JSX } from "preact";
import type { GraphIndex } from "../../lib/protocol/graph_index.ts";
import { subjectModules } from "../../lib/protocol/subject.ts";
import type { Subject } from "../../lib/protocol/subject_schema.ts";
import type { Unused } from "../../lib/protocol/symbols.ts";
import { count } from "../../lib/text/words.ts";
import { useApp } from "../state/app.ts";
import { Awaited } from "../ui/awaited.tsx";
import { List } from "../ui/list.tsx";
import { PathRow } from "../ui/path_row.tsx";
import { Section } from "../ui/section.tsx";
import { SiteList } from "./site_row.tsx";

function Exports(
  { title, exports, closed }: { title: string; exports: Unused["exports"]; closed?: true },
): JSX.Element {
  return (
    <Section title={title} count={exports.length} closed={closed}>
      <SiteList sites={exports.map(({ file, line, name }) => ({ file, line, snippet: name }))} />
    </Section>
  );
}

function Lists({ unused, within }: { unused: Unused; within: Set<string> }): JSX.Element {
  const { nav } = useApp();
  const isWithin = ({ file }: { file: string }): boolean => within.has(file);
  const files = unused.files.filter(isWithin).sort((a, b) => b.lines - a.lines);
  const leftOut = unused.leftOut.filter(isWithin);
  const { inner = [], dead = [] } = Object.groupBy(
    unused.exports.filter(isWithin),
    ({ usedInFile }) => usedInFile ? "inner" : "dead",
  );
  return (
    <>
      {files.length + dead.length === 0 && <p class="muted">Nothing here is known to be unused.</p>}
      <Section title="Files that no entry point reaches" count={files.length}>
        <List items={files} first={6}>
          {({ file, lines }) => (
            <PathRow path={file} onClick={() => nav.go({ source: { path: file } })}>{count(lines, "line")}</PathRow>
          )}
        </List>
      </Section>
      <Exports title="Exports that nothing uses" exports={dead} />
      <Exports title="Not imported, but the code may be needed" exports={inner} closed />
      <Section title="Left out, as perhaps in use" count={leftOut.length} closed>
        <List items={leftOut}>
          {({ file, reason }) => (
            <>
              <PathRow path={file} />
              <p class="detail">It {reason}.</p>
            </>
          )}
        </List>
      </Section>
    </>
  );
}

/** The unused code in a subject, while the map is coloured by it. */
export function UnusedList({ index, subject }: { index: GraphIndex; subject: Subject }): JSX.Element {
  const within = new Set(subjectModules(index, subject).map(({ id }) => id));
  return (
    <Section title="Unused code">
      <Awaited answer={useApp().unused.value}>{(unused) => <Lists unused={unused} within={within} />}</Awaited>
    </Section>
  );
}
