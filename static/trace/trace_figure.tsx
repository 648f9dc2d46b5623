import type { JSX } from "preact";
import { type Trace, type TraceEnds, traceSummary } from "../../lib/protocol/flow.ts";
import { useAnswer } from "../state/use_answer.ts";
import { Awaited } from "../ui/awaited.tsx";
import { FlowView } from "./flow_view.tsx";
import { PathButton } from "./path_button.tsx";

/** Paths to one end soon repeat each other, so fewer of them show at first. */
const FIRST_PATHS = 2;

export function TraceSteps({ trace }: { trace: Trace }): JSX.Element {
  return (
    <>
      <FlowView paths={trace.paths} first={trace.to === undefined ? undefined : FIRST_PATHS} />
      <p class="flow-summary">{traceSummary(trace)}</p>
    </>
  );
}

/** A trace among other content, such as a panel's. It follows edits, and leaves the map alone until it is asked to. */
export function TraceFigure({ from, to }: TraceEnds): JSX.Element {
  return (
    <Awaited answer={useAnswer("trace", { from, to })}>
      {(trace) => (
        <>
          <TraceSteps trace={trace} />
          {trace.paths.length > 0 && <PathButton ends={trace} paths={trace.paths} />}
        </>
      )}
    </Awaited>
  );
}
