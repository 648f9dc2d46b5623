import { Database } from "lucide-preact";
import type { ComponentProps, JSX } from "preact";
import { type FlowBranch, type FlowStep, flowTree, stepLabel } from "../../lib/protocol/flow.ts";
import { type Place, placeText } from "../../lib/protocol/system.ts";
import { RouteName } from "../routes/route_row.tsx";
import { useApp } from "../state/app.ts";
import { List } from "../ui/list.tsx";
import { shortName } from "../ui/path_row.tsx";
import { lighting, Row } from "../ui/row.tsx";

function Step({ step }: { step: FlowStep }): JSX.Element {
  const app = useApp();
  const { kind, file, at, services = [], repeated } = step;
  const { source } = app.nav.view.value;
  const opening = ({ file: path, line }: Place): ComponentProps<"button"> => ({
    "aria-current": source?.path === path && source.start === line,
    onClick: () => app.nav.go({ source: { path, start: line } }),
    ...lighting(app, [path]),
  });
  const call = at && `${kind === "route" ? "Requested" : "Used"} at ${placeText(at)}`;
  return (
    <li class={`flow-step ${kind === "route" ? "over-http" : ""}`}>
      <div>
        <Row title={`${stepLabel(step)}, in ${placeText(step)}`} {...opening(step)}>
          {kind === "route" ? <RouteName name={step.symbol} /> : <code class="name">{stepLabel(step)}</code>}
          {kind === "symbol" && <span class="excerpt-text">{shortName(app, file)}</span>}
        </Row>
        {at && <button type="button" class="call" title={call} aria-label={call} {...opening(at)}>↑{at.line}</button>}
      </div>
      {repeated && <p class="services muted">Goes on as elsewhere in this flow</p>}
      {services.length > 0 && (
        <p class="services">
          {services.map((name) => (
            <span key={name} class="tag">
              <Database size={12} />
              {name}
            </span>
          ))}
        </p>
      )}
    </li>
  );
}

/** Steps go straight down until the flow forks. Only a fork indents, so that a deep flow fits a narrow pane. */
function Branch({ branch, first }: { branch: FlowBranch; first: number }): JSX.Element {
  const steps = [branch.step];
  let { next } = branch;
  while (next.length === 1) {
    const [{ step, next: after }] = next;
    const last = steps[steps.length - 1];
    // A route that is declared by its handler, as in a file of routes, needs no second row.
    if (last.kind === "route" && placeText(last) === placeText(step)) steps.splice(-1, 1, { ...step, ...last });
    else steps.push(step);
    next = after;
  }
  return (
    <>
      <ol class={next.length > 0 ? "forking" : undefined}>{steps.map((step, at) => <Step key={at} step={step} />)}</ol>
      {next.length > 0 && (
        <List
          class="forks"
          items={next}
          first={first}
          keyOf={({ step }) => `${step.symbol} ${step.file}`}
        >
          {(fork) => <Branch branch={fork} first={first} />}
        </List>
      )}
    </>
  );
}

/** Call paths as a sequence in which each step opens its source. `first` is how many branches of a fork show at first. */
export function FlowView({ paths, first = 8 }: { paths: FlowStep[][]; first?: number }): JSX.Element {
  return (
    <div class="flow">
      <List items={flowTree(paths)} first={first}>{(branch) => <Branch branch={branch} first={first} />}</List>
    </div>
  );
}
