import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { layerOf } from "../../lib/map/visible.ts";
import { linesIn, matchSummary, type TextMatches } from "../../lib/protocol/search.ts";
import { Body, Head } from "../inspector/frame.tsx";
import { type App, useApp } from "../state/app.ts";
import { textPointer } from "../state/pointers.ts";
import { useAnswer } from "../state/use_answer.ts";
import { SiteRow } from "../symbols/site_row.tsx";
import { Awaited } from "../ui/awaited.tsx";
import { FoldScope } from "../ui/folds.tsx";
import { List } from "../ui/list.tsx";
import { PathRow } from "../ui/path_row.tsx";
import { Section } from "../ui/section.tsx";

type Files = TextMatches["files"];

const OFF_THE_MAP = { test: "Tests", example: "Examples", generated: "Generated", other: "Other files", type: "Types" };
const OPEN_PARTS = 6;

/** The files by their boxes on the map, most matches first, and then those that have no box by what they are. */
function byPart({ scenes, graph }: App, files: Files): { title: string; key: string; files: Files }[] {
  const groups = Map.groupBy(files, ({ file }) => {
    const module = graph.index.value?.module(file);
    const layer = module && layerOf(module);
    return scenes.boxOf(file) ?? (layer ? OFF_THE_MAP[layer] : "Outside this view");
  });
  return [...groups]
    .sort(([a, inA], [b, inB]) =>
      Number(typeof a === "string") - Number(typeof b === "string") || linesIn(inB) - linesIn(inA)
    )
    .map(([part, files]) =>
      typeof part === "string" ? { title: part, key: part, files } : { title: part.label, key: part.id, files }
    );
}

function FileMatches({ found: { file, count, matches } }: { found: Files[number] }): JSX.Element {
  const { nav } = useApp();
  return (
    <>
      <PathRow path={file} onClick={() => nav.go({ source: { path: file, start: matches[0]?.line } })}>
        {matches.length < count ? `${matches.length} of ${count} listed` : count > 1 && count}
      </PathRow>
      <List items={matches} first={3}>{(match) => <SiteRow site={{ file, ...match }} />}</List>
    </>
  );
}

/** Every line that holds a text, by the parts that the map shows. `Moves.searchText` opens it. */
export function TextResults({ query }: { query: string }): JSX.Element {
  const app = useApp();
  const answer = useAnswer("searchText", { query });
  useEffect(() => {
    if (answer.value) app.moves.updatePointer(textPointer(query, answer.value.files));
  }, [answer.value]);
  return (
    <>
      <Head
        kind={`Text search${answer.value ? ` · ${matchSummary(answer.value)}` : ""}`}
        title={query}
        close={{ label: "Close the search", run: () => app.moves.clear() }}
      />
      <Body name={`“${query}”`}>
        <Awaited answer={answer}>
          {({ files }) =>
            byPart(app, files).map(({ title, key, files }, at) => (
              <FoldScope key={key} name={key}>
                <Section title={title} count={linesIn(files)} closed={at >= OPEN_PARTS}>
                  <List items={files} first={4} keyOf={({ file }) => file}>
                    {(found) => <FileMatches found={found} />}
                  </List>
                </Section>
              </FoldScope>
            ))}
        </Awaited>
      </Body>
    </>
  );
}
