import { CornerLeftUp } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Definition } from "../../lib/protocol/flow.ts";
import { splitLines } from "../../lib/text/lines.ts";
import { type App, useApp } from "../state/app.ts";
import { useAnswer } from "../state/use_answer.ts";
import { Code, languageOf } from "../text/code.tsx";
import { Button } from "../ui/button.tsx";
import { PathRow } from "../ui/path_row.tsx";
import type { Name } from "./names.ts";
import { usePointedName } from "./use_pointed_name.ts";

/** The same as in source.css. */
const CARD_WIDTH = 460;

/** What to ask about a name, unless no language reads its file. */
function placeOf({ graph }: App, { file, line, column }: Name): Omit<Name, "range"> | undefined {
  return graph.index.peek()?.module(file)?.language ? { file, line, column } : undefined;
}

function showCallers({ moves }: App, { file, symbol }: Definition): void {
  if (symbol) moves.select({ kind: "symbol", path: file, name: symbol.slice(file.length + 1) });
}

/** A use leads to its declaration, and a declaration to its callers. */
async function follow(app: App, name: Name): Promise<void> {
  const place = placeOf(app, name);
  const view = app.nav.view.peek();
  const found = place && await app.backend.request("definition", place);
  if (!found || app.nav.view.peek() !== view) return;
  if (found.file === name.file && found.line === name.line) showCallers(app, found);
  else app.moves.jump(name, found);
}

function Card({ name, found, close }: { name: Name; found: Definition; close(): void }): JSX.Element {
  const app = useApp();
  const { file, line, symbol, signature, doc } = found;
  const lines = useMemo(() => splitLines(signature), [signature]);
  const { left, top, bottom } = useMemo(() => name.range.getBoundingClientRect(), [name]);
  const place = {
    left: `${Math.max(8, Math.min(left - 12, innerWidth - CARD_WIDTH - 8))}px`,
    ...top > innerHeight * 0.6 ? { bottom: `${innerHeight - top + 2}px` } : { top: `${bottom + 2}px` },
  };
  return (
    <div class="definition popover" role="status" aria-label="Definition" style={place} onClick={close}>
      <Code lines={lines} language={languageOf(file)} />
      {doc && <p>{doc}</p>}
      <footer>
        <PathRow path={file} onClick={() => app.moves.jump(name, found)}>{line}</PathRow>
        {symbol && <Button look="quiet" icon={CornerLeftUp} onClick={() => showCallers(app, found)}>Callers</Button>}
      </footer>
    </div>
  );
}

/** Makes the names in the source view and in diffs links to their declarations, with a card for the one pointed at. */
export function DefinitionCard(): JSX.Element | null {
  const app = useApp();
  const pointed = usePointedName((name) => app.toasts.attempt(follow(app, name)));
  const name = pointed.value;
  const found = useAnswer("definition", name && placeOf(app, name)).value;
  useLayoutEffect(() => {
    if (!name) return;
    const style = found ? "link" : "pointed";
    CSS.highlights.set(style, new Highlight(name.range));
    return () => void CSS.highlights.delete(style);
  }, [name, found]);
  function close(): void {
    pointed.value = undefined;
  }
  return name && found ? <Card name={name} found={found} close={close} /> : null;
}
