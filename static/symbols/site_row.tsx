import type { JSX } from "preact";
import type { TextMatch } from "../../lib/protocol/search.ts";
import type { Site } from "../../lib/protocol/symbols.ts";
import { useApp } from "../state/app.ts";
import { Marked } from "../text/marked.tsx";
import { List } from "../ui/list.tsx";
import { PathRow } from "../ui/path_row.tsx";
import { Row } from "../ui/row.tsx";
import { Section } from "../ui/section.tsx";

type CodeLine = Pick<Site, "file" | "line" | "snippet" | "via"> & Partial<Pick<TextMatch, "matched">>;

/** One line of code, which opens the source there. */
export function SiteRow({ site: { file, line, snippet, via, matched } }: { site: CodeLine }): JSX.Element {
  const { moves } = useApp();
  return (
    <Row class="site" title={`${file}:${line}`} lights={[file]} onClick={() => moves.openAt({ file, line })}>
      <span class="number">{line}</span>
      <code class="name">{matched ? <Marked line={snippet} text={matched} /> : snippet}</code>
      {via && <span class="tag" title={`It names ${via}, which leads here`}>via {via}</span>}
    </Row>
  );
}

/** Lines of code under their files. */
export function SiteList({ sites }: { sites: CodeLine[] }): JSX.Element {
  return (
    <List items={[...Map.groupBy(sites, ({ file }) => file)]} first={5}>
      {([file, inFile]) => (
        <>
          <PathRow path={file} />
          <List items={inFile} first={3}>{(site) => <SiteRow site={site} />}</List>
        </>
      )}
    </List>
  );
}

/** Sites that are an aside to an answer, folded under their count. */
export function FoldedSites({ title, sites }: { title: string; sites: CodeLine[] }): JSX.Element {
  return (
    <Section title={title} count={sites.length} closed>
      <SiteList sites={sites} />
    </Section>
  );
}
