import { Network } from "lucide-preact";
import type { JSX } from "preact";
import type { FlowStep, TraceEnds } from "../../lib/protocol/flow.ts";
import { useApp } from "../state/app.ts";
import { tracePointer } from "../state/pointers.ts";
import { Button } from "../ui/button.tsx";

export function PathButton({ ends, paths }: { ends: TraceEnds; paths: FlowStep[][] }): JSX.Element {
  const { moves } = useApp();
  return (
    <Button look="quiet" icon={Network} onClick={() => moves.point(tracePointer(ends, paths))}>Show on the map</Button>
  );
}
