import { GitCompareArrows } from "lucide-preact";
import type { JSX } from "preact";
import { type ChangedExport, type Changes, EXPORT_CHANGES } from "../../lib/protocol/changes.ts";
import { nameOf, ROOT } from "../../lib/protocol/paths.ts";
import { pathSubject } from "../../lib/protocol/subject.ts";
import { count, firstOf } from "../../lib/text/words.ts";
import type { Edge } from "../../lib/protocol/graph.ts";
import { ThreadView } from "../conversation/thread_view.tsx";
import { Problems, Violations } from "../inspector/problems.tsx";
import { useApp } from "../state/app.ts";
import { useAnswer } from "../state/use_answer.ts";
import { FoldedSites } from "../symbols/site_row.tsx";
import { Awaited } from "../ui/awaited.tsx";
import { edgeNote, EdgeRow, shortName } from "../ui/edge_row.tsx";
import { EmptyState } from "../ui/empty_state.tsx";
import { List } from "../ui/list.tsx";
import { PathRow } from "../ui/path_row.tsx";
import { Section } from "../ui/section.tsx";

function BasePicker(): JSX.Element {
  const { nav } = useApp();
  const { base } = nav.view.value;
  const choices = useAnswer("bases", {}).value ?? [];
  const go = (value: string): void => nav.go({ base: value.trim() || "HEAD" });
  return (
    <div class="actions base-picker">
      <select aria-label="Compare with" value={base} onChange={({ currentTarget }) => go(currentTarget.value)}>
        {!choices.some((choice) => choice.base === base) && <option value={base}>{base}</option>}
        {choices.map((choice) => <option key={choice.base} value={choice.base}>{choice.label}</option>)}
      </select>
      <input
        aria-label="Any revision"
        placeholder="Any revision"
        onChange={({ currentTarget }) => go(currentTarget.value)}
      />
    </div>
  );
}

function Edges({ title, edges }: { title: string; edges: Edge[] }): JSX.Element {
  const index = useApp().graph.index.value;
  const noted = edges.map((edge) => ({ ...edge, note: edgeNote(index, edge) })).sort((a, b) =>
    Number(a.note !== "") - Number(b.note !== "")
  );
  return (
    <Section title={title} count={edges.length}>
      <List items={noted}>{({ from, to, note }) => <EdgeRow from={from} to={to}>{note}</EdgeRow>}</List>
    </Section>
  );
}

function Rings({ rings }: { rings: string[][] }): JSX.Element {
  const { moves } = useApp();
  return (
    <Section title="New cycles" count={rings.length}>
      <List items={rings} first={4}>
        {(ring) => (
          <button
            type="button"
            class="row wrapping"
            onClick={() => moves.point({ caption: "A new cycle", path: [...ring.slice(0, 199), ring[0]] })}
          >
            {firstOf([...ring, ring[0]].map(shortName), 8).join(" → ")}
          </button>
        )}
      </List>
    </Section>
  );
}

function ExportRow({ changed: { file, name, change, untouchedCallers } }: { changed: ChangedExport }): JSX.Element {
  const { moves } = useApp();
  return (
    <>
      <button
        type="button"
        class="row"
        title={file}
        onClick={() => moves.select(change === "removed" ? pathSubject(file) : { kind: "symbol", path: file, name })}
      >
        <code class="name">{name}</code>
        <span class="excerpt-text">{nameOf(file)}</span>
        <span class={`tag ${change}`}>{EXPORT_CHANGES[change]}</span>
      </button>
      <div class="indented">
        <FoldedSites title="Callers that were not touched" sites={untouchedCallers} />
      </div>
    </>
  );
}

function Review({ changes }: { changes: Changes }): JSX.Element {
  const { nav } = useApp();
  // The compiler's part comes second, so that the rest shows at once.
  const full = useAnswer("changes", { base: nav.view.value.base, callers: true });
  const { files, addedEdges, removedEdges, newCycles, newPackages, newViolations, newProblems, newlyRuntimeEdges } =
    changes;
  return (
    <>
      <Problems title="New problems" problems={newProblems} />
      <Violations title="New rule violations" violations={newViolations} />
      <Section title="Changed files" count={files.length}>
        <List items={files} first={20}>
          {({ file, status, added, removed }) => (
            <PathRow
              path={file}
              onClick={() => nav.go({ source: { path: file, diff: true } })}
            >
              {status !== "modified" && `${status} `}
              {added > 0 && <span class="ok">+{added}</span>}
              {removed > 0 && <span class="bad">−{removed}</span>}
            </PathRow>
          )}
        </List>
      </Section>
      <Edges title="Added imports" edges={addedEdges} />
      <Edges title="Type imports that now run" edges={newlyRuntimeEdges} />
      <Edges title="Removed imports" edges={removedEdges} />
      <Rings rings={newCycles} />
      <Section title="New outside packages" count={newPackages.length}>
        <List items={newPackages}>
          {({ name, importers }) => (
            <PathRow path={importers[0]}>
              <code>{name}</code>
            </PathRow>
          )}
        </List>
      </Section>
      <Awaited answer={full}>
        {({ exports, tests }) => (
          <>
            <Section title="Changed exports" count={exports.length}>
              <List items={exports}>{(changed) => <ExportRow changed={changed} />}</List>
            </Section>
            <Section title="Tests that reach the change" count={tests.length}>
              <List items={tests} first={5}>{(path) => <PathRow path={path} />}</List>
            </Section>
          </>
        )}
      </Awaited>
    </>
  );
}

export function ChangesView(): JSX.Element {
  const { changes, threads } = useApp();
  const { base, files } = changes.value.value ?? {};
  return (
    <>
      <header class="inspector-head">
        <p class="eyebrow">Work tree against {base?.commit?.slice(0, 8) ?? base?.name ?? "a revision"}</p>
        <h2>{files ? count(files.length, "changed file") : "Changes"}</h2>
        {base?.title && <p class="full-path">{base.title}</p>}
        <BasePicker />
      </header>
      <div class="inspector-body">
        <Awaited answer={changes.value}>
          {(found) =>
            found.files.length > 0
              ? <Review changes={found} />
              : (
                <EmptyState icon={GitCompareArrows} title="Nothing has changed">
                  Edits show here and on the map as they are saved. To review commits, choose an earlier revision.
                </EmptyState>
              )}
        </Awaited>
        {threads.on(pathSubject(ROOT)).filter(({ resolved }) => !resolved).map((thread) => (
          <ThreadView key={thread.id} thread={thread} />
        ))}
      </div>
    </>
  );
}
