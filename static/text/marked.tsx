import type { JSX } from "preact";

const LEAD = 20;

/** A line with a text in it marked. It starts shortly before that text, which a narrow row would otherwise cut off. */
export function Marked({ line, text }: { line: string; text: string }): JSX.Element {
  const at = line.indexOf(text);
  if (at < 0 || text === "") return <>{line}</>;
  return (
    <>
      {at > LEAD ? `…${line.slice(at - LEAD + 1, at)}` : line.slice(0, at)}
      <mark>{line.slice(at, at + text.length)}</mark>
      {line.slice(at + text.length)}
    </>
  );
}
