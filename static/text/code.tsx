import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { clip } from "../../lib/text/words.ts";
import { useApp } from "../state/app.ts";
import type { Token } from "./highlighter.ts";

const MOST_HIGHLIGHTED = 1_500_000;
const LONGEST_LINE = 2000;

export function languageOf(path: string): string {
  return path.slice(path.lastIndexOf(".") + 1).toLowerCase();
}

/** The tokens of any one of the lines: plain at once, and in colour when the worker is done. */
export function useTokens(lines: string[], language: string): (line: number) => Token[] {
  const app = useApp();
  const code = useMemo(() => lines.map((line) => clip(line, LONGEST_LINE)).join("\n"), [lines]);
  const done = useSignal<{ code: string; lines: string[] }>();
  useEffect(() => {
    if (language && code.length <= MOST_HIGHLIGHTED) {
      app.highlighter(code, language).then((lines) => {
        done.value = { code, lines };
      });
    }
  }, [code, language]);
  const coloured = done.value?.code === code ? done.value.lines : [];
  return (line) => lines[line] && coloured[line] ? JSON.parse(coloured[line]) : [[clip(lines[line], LONGEST_LINE), ""]];
}

export function renderTokens(tokens: Token[]): ComponentChildren {
  return tokens.map(([text, classes], at) => classes ? <span key={at} class={classes}>{text}</span> : text);
}

export function useHighlighted(lines: string[], language: string): (line: number) => ComponentChildren {
  const tokensOf = useTokens(lines, language);
  return (line) => lines[line] && renderTokens(tokensOf(line));
}

interface Props {
  lines: string[];
  language: string;
  /** The number of the first line. Without it, lines are not numbered. */
  start?: number;
  /** The number and the class of each line, for a diff, and its `line` in the work tree if it has one. */
  marks?: { number?: number; line?: number; kind: string }[];
}

export function Code({ lines, language, start, marks }: Props): JSX.Element {
  const render = useHighlighted(lines, language);
  return (
    <pre class="code" tabIndex={0}>
      <code>
        {lines.map((_, at) => (
          <span key={at} class={`line ${marks?.[at].kind ?? ""}`} data-line={marks?.[at].line} data-number={marks?.[at].number ?? (start && start + at)}>{render(at) || " "}</span>
        ))}
      </code>
    </pre>
  );
}
