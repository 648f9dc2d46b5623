import type { JSX } from "preact";
import type { Violation } from "../../lib/protocol/changes.ts";
import type { Problem } from "../../lib/protocol/graph.ts";
import { MOST_LIT } from "../../lib/protocol/pointer.ts";
import { useApp } from "../state/app.ts";
import { EdgeRow } from "../ui/edge_row.tsx";
import { List } from "../ui/list.tsx";
import { PathRow } from "../ui/path_row.tsx";
import { Section } from "../ui/section.tsx";

export function Problems({ problems }: { problems: Problem[] }): JSX.Element {
  const { moves } = useApp();
  return (
    <Section title="Problems" count={problems.length}>
      <List items={problems} first={3}>
        {({ file, line, message }) => (
          <>
            <PathRow path={file} onClick={() => moves.openAt({ file, line })}>{line}</PathRow>
            <p class="detail">{message}</p>
          </>
        )}
      </List>
    </Section>
  );
}

export function Violations({ violations }: { violations: Violation[] }): JSX.Element {
  return (
    <Section title="Rule violations" count={violations.length}>
      <List items={violations} first={4}>
        {({ from, to, rule, severity, comment }) => (
          <>
            {from === to ? <PathRow path={from} /> : <EdgeRow from={from} to={to} />}
            <p class="detail">
              <b class={severity === "error" ? "bad" : ""}>{rule}</b> {comment}
            </p>
          </>
        )}
      </List>
    </Section>
  );
}

export function Cycles({ cycles }: { cycles: string[][] }): JSX.Element {
  const { moves } = useApp();
  const show = (cycle: string[]): Promise<void> =>
    moves.point({ caption: `${cycle.length} files that all reach each other`, highlight: cycle.slice(0, MOST_LIT) });
  return (
    <Section title="Cycles" count={cycles.length}>
      <List items={cycles} first={3}>
        {(cycle) => <PathRow path={cycle[0]} onClick={() => show(cycle)}>and {cycle.length - 1} more</PathRow>}
      </List>
    </Section>
  );
}
