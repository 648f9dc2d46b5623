import type { ComponentChildren, JSX } from "preact";
import type { EntryPoint, FlowStep } from "../../lib/protocol/flow.ts";
import type { Impact } from "../../lib/protocol/symbols.ts";
import { count } from "../../lib/text/words.ts";
import { RouteName } from "../routes/route_row.tsx";
import { useAnswer } from "../state/use_answer.ts";
import { FlowView } from "../trace/flow_view.tsx";
import { PathButton } from "../trace/path_button.tsx";
import { Awaited } from "../ui/awaited.tsx";
import { useFold } from "../ui/folds.tsx";
import { List } from "../ui/list.tsx";
import { PathName, PathRow } from "../ui/path_row.tsx";
import { Row } from "../ui/row.tsx";
import { Section } from "../ui/section.tsx";

/** A route, page or test that reaches the target. It unfolds to the path by which it does. */
function Way({ path, children }: { path: FlowStep[]; children: ComponentChildren }): JSX.Element {
  const [open, toggle] = useFold("path", false);
  return (
    <>
      <Row
        open={open}
        lights={path.map(({ file }) => file)}
        aside={path.length > 1 && count(path.length - 1, "step")}
        onClick={toggle}
      >
        {children}
      </Row>
      {open && (
        <div class="way">
          <FlowView paths={[path]} />
          <PathButton ends={{ from: path[0].symbol, to: path.at(-1)?.symbol }} paths={[path]} />
        </div>
      )}
    </>
  );
}

function EntryPoints({ title, entryPoints }: { title: string; entryPoints: EntryPoint[] }): JSX.Element {
  return (
    <Section title={title} count={entryPoints.length}>
      <List items={entryPoints} first={6} keyOf={({ name, file }) => `${name} ${file}`}>
        {({ kind, name, file, path }) => (
          <Way path={path}>
            {kind === "route" ? <RouteName name={name} /> : <PathName path={file} />}
          </Way>
        )}
      </List>
    </Section>
  );
}

function Reach({ impact: { entryPoints, direct, indirect, tests, caveats } }: { impact: Impact }): JSX.Element {
  if (entryPoints.length + direct.length + tests.length === 0) {
    return <p class="muted">{caveats.length > 0 ? "No users are known." : "Nothing uses it."}</p>;
  }
  const { route = [], start = [] } = Object.groupBy(entryPoints, ({ kind }) => kind);
  return (
    <>
      <EntryPoints title="Routes that reach it" entryPoints={route} />
      <EntryPoints title="Pages and commands" entryPoints={start} />
      <Section title="Tests" count={tests.length}>
        <List items={tests} first={4} keyOf={({ file }) => file}>
          {({ file, path }) => (
            <Way path={path}>
              <PathName path={file} />
            </Way>
          )}
        </List>
      </Section>
      {tests.length === 0 && <p class="muted">No test is known to reach it.</p>}
      <Section title="Really used by" count={direct.length}>
        <List items={direct}>
          {({ file, names }) => (
            <PathRow path={file}>{names.length === 1 ? names[0] : count(names.length, "name")}</PathRow>
          )}
        </List>
      </Section>
      <Section title="Through those" count={indirect.length} closed>
        <List items={indirect}>{({ file, distance }) => <PathRow path={file}>{count(distance, "step")}</PathRow>}</List>
      </Section>
    </>
  );
}

export function ImpactView({ target }: { target: string }): JSX.Element {
  return <Awaited answer={useAnswer("impact", { target })}>{(impact) => <Reach impact={impact} />}</Awaited>;
}
