import { ChevronRight, CornerLeftUp } from "lucide-preact";
import type { JSX } from "preact";
import { formatSubject } from "../../lib/protocol/subject.ts";
import { count } from "../../lib/text/words.ts";
import type { Callers, Site } from "../../lib/protocol/symbols.ts";
import { useApp } from "../state/app.ts";
import { useAnswer } from "../state/use_answer.ts";
import { Awaited } from "../ui/awaited.tsx";
import { Button } from "../ui/button.tsx";
import { FoldScope, useFold } from "../ui/folds.tsx";
import { List } from "../ui/list.tsx";
import { lighting, PathName } from "../ui/path_row.tsx";
import { Section } from "../ui/section.tsx";
import { FoldedSites, SiteRow } from "./site_row.tsx";

/** Up to this many sites are shown at once. Past it, each module starts folded to one line with its count. */
const FEW_SITES = 12;

/** A function that holds calls. It expands to its own callers. */
function Caller({ file, name, sites }: { file: string; name: string | undefined; sites: Site[] }): JSX.Element {
  const { backend, moves } = useApp();
  const [expanded, toggle] = useFold("callers", false);
  const subject = name === undefined ? undefined : { kind: "symbol", path: file, name } as const;
  const answer = useAnswer("callers", subject && expanded ? { symbol: formatSubject(subject) } : undefined);
  return (
    <div class="caller">
      <div class="caller-name">
        {subject ? <button type="button" onClick={() => moves.reveal(subject)}>{name}</button> : <i>top level</i>}
        {subject && backend.live && (
          <Button
            icon={CornerLeftUp}
            label={`Callers of ${name}`}
            pressed={expanded}
            onClick={toggle}
          />
        )}
      </div>
      <List items={sites} first={4}>{(site) => <SiteRow site={site} />}</List>
      {expanded && (
        <div class="nested">
          <Awaited answer={answer}>{(callers) => <Branches callers={callers} />}</Awaited>
        </div>
      )}
    </div>
  );
}

function ModuleNode(
  { file, sites, share, open }: { file: string; sites: Site[]; share: number; open: boolean },
): JSX.Element {
  const app = useApp();
  const [expanded, toggle] = useFold("module", open);
  return (
    <div class="module-node">
      <button
        type="button"
        class="row"
        aria-expanded={expanded}
        {...lighting(app, [file])}
        onClick={toggle}
      >
        <ChevronRight size={14} />
        <PathName path={file} />
        <span class="aside">
          <i class="share" style={{ width: `${Math.max(2, 36 * share)}px` }} />
          {sites.length}
        </span>
      </button>
      {expanded && (
        <List
          items={[...Map.groupBy(sites, ({ enclosing }) => enclosing)]}
          keyOf={([name]) => name ?? ""}
        >
          {([name, inside]) => <Caller file={file} name={name} sites={inside} />}
        </List>
      )}
    </div>
  );
}

function Modules({ sites }: { sites: Site[] }): JSX.Element {
  const modules = [...Map.groupBy(sites, ({ file }) => file)].sort((a, b) => b[1].length - a[1].length);
  return (
    <List class="branches" items={modules} first={12} keyOf={([file]) => file}>
      {([file, inFile]) => (
        <ModuleNode
          file={file}
          sites={inFile}
          share={inFile.length / modules[0][1].length}
          open={sites.length <= FEW_SITES || modules.length === 1}
        />
      )}
    </List>
  );
}

function Branches({ callers: { sites, unresolved } }: { callers: Callers }): JSX.Element {
  const { calls = [], tests = [], references = [] } = Object.groupBy(
    sites,
    ({ kind, inTest }) => kind === "reference" ? "references" : inTest ? "tests" : "calls",
  );
  return (
    <>
      {calls.length > 0
        ? <Modules sites={calls} />
        : <p class="muted">No calls{tests.length > 0 && " outside tests"}.</p>}
      <Section title="Calls in tests" count={tests.length} closed>
        <Modules sites={tests} />
      </Section>
      <FoldedSites title="References that are not calls" sites={references} />
      <FoldedSites title="Unresolved calls of this name" sites={unresolved} />
    </>
  );
}

/** A symbol with the modules and functions that call it, as a tree that grows towards their own callers. */
export function CallDiagram({ symbol }: { symbol: string }): JSX.Element {
  const app = useApp();
  return (
    <div class="call-diagram" role="group" aria-label={`Callers of ${symbol}`}>
      <Awaited answer={useAnswer("callers", { symbol })}>
        {(callers) => {
          const { file, name, line, endLine } = callers.symbol;
          const calls = callers.sites.filter(({ kind }) => kind !== "reference");
          const files = [...new Set(calls.map(({ file }) => file))];
          return (
            <>
              <button
                type="button"
                class="callee"
                {...lighting(app, files)}
                onClick={() => app.nav.go({ source: { path: file, start: line, end: endLine } })}
              >
                <code>{name}</code>
                <span>{count(calls.length, "call")} from {count(files.length, "file")}</span>
              </button>
              <FoldScope name={symbol}>
                <Branches callers={callers} />
              </FoldScope>
            </>
          );
        }}
      </Awaited>
    </div>
  );
}
