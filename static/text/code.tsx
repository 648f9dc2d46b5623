import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { clip } from "../../lib/text/words.ts";
import { useApp } from "../state/app.ts";
import type { Token } from "./highlight_worker.ts";

const MOST_HIGHLIGHTED = 1_500_000;
const LONGEST_LINE = 2000;

export function languageOf(path: string): string {
  return path.slice(path.lastIndexOf(".") + 1).toLowerCase();
}

/** The tokens of any one of the lines: plain at once, and in colour when the worker is done. */
export function useTokens(lines: string[], language: string): (line: number) => Token[] {
  const app = useApp();
  const code = useMemo(() => lines.map((line) => clip(line, LONGEST_LINE)).join("\n"), [lines]);
  const [done, setDone] = useState<{ code: string; lines: string[] }>();
  useEffect(() => {
    if (language && code.length <= MOST_HIGHLIGHTED) {
      app.highlighter(code, language).then((lines) => setDone({ code, lines }));
    }
  }, [code, language]);
  const coloured = done?.code === code ? done.lines : [];
  return (line) => lines[line] && coloured[line] ? JSON.parse(coloured[line]) : [[clip(lines[line], LONGEST_LINE), ""]];
}

export function renderTokens(tokens: Token[]): ComponentChildren {
  return tokens.map(([text, classes], at) => classes ? <span key={at} class={classes}>{text}</span> : text);
}

interface Props {
  lines: string[];
  language: string;
  /** The number of the first line. Without it, lines are not numbered. */
  start?: number;
  /** For a diff, the kind of each line. */
  kinds?: string[];
}

export function Code({ lines, language, start, kinds }: Props): JSX.Element {
  const tokensOf = useTokens(lines, language);
  return (
    <pre class="code" tabIndex={0}>
      <code>
        {lines.map((text, at) => (
          <span key={at} class={`line ${kinds?.[at] ?? ""}`} data-number={start && start + at}>{text ? renderTokens(tokensOf(at)) : " "}</span>
        ))}
      </code>
    </pre>
  );
}
