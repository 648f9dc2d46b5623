import { Info, LoaderCircle } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import type { Qualified } from "../../lib/protocol/caveats.ts";
import type { Answer } from "../state/answer.ts";
import { Section } from "./section.tsx";

function isQualified(value: unknown): value is Qualified {
  return typeof value === "object" && value !== null && "caveats" in value;
}

/** An answer with its caveats once it is there, or else that it is on its way, or why it failed. */
export function Awaited<Value>(
  { answer, children }: { answer: Answer<Value>; children(value: Value): ComponentChildren },
): JSX.Element {
  if (answer.error !== undefined) return <p class="notice bad">{answer.error}</p>;
  if (answer.value === undefined) {
    return (
      <p class="loading">
        <LoaderCircle size={14} /> Working it out…
      </p>
    );
  }
  return <>{children(answer.value)}{isQualified(answer.value) && <Caveats caveats={answer.value.caveats} />}</>;
}

/** The reasons why an answer may be incomplete. */
export function Caveats({ caveats }: Qualified): JSX.Element {
  return (
    <>
      {caveats.map((caveat) => (
        <p key={caveat} class="caveat">
          <Info size={14} />
          {caveat}
        </p>
      ))}
    </>
  );
}

export function FoldedCaveats({ caveats, closed = true }: Qualified & { closed?: boolean }): JSX.Element {
  return (
    <Section title="What could not be seen" count={caveats.length} closed={closed}>
      <Caveats caveats={caveats} />
    </Section>
  );
}
