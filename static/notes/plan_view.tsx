import { BookOpen, Folder, Route, Sparkles } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { PlannedNote } from "../../lib/protocol/notes.ts";
import { count } from "../../lib/text/words.ts";
import { FreshnessTag } from "../panels/freshness.tsx";
import { useApp } from "../state/app.ts";
import { useAnswer } from "../state/use_answer.ts";
import { Awaited } from "../ui/awaited.tsx";
import { Button } from "../ui/button.tsx";
import { LaunchCommand } from "../ui/command.tsx";

/** Stands in the view for a note's id. No panel's file can have this name. */
export const PLAN = "/plan";

const ICONS = { overview: BookOpen, part: Folder, flow: Route };

function Checklist({ plan }: { plan: PlannedNote[] }): JSX.Element {
  const { act, panels, threads, nav } = useApp();
  const [choices, setChoices] = useState(new Map<string, boolean>());
  const isRunning = panels.run.value.progress !== undefined;
  const isTicked = ({ key, state, suggested }: PlannedNote): boolean =>
    state !== "fresh" && (choices.get(key) ?? suggested);
  const keys = plan.filter(isTicked).map(({ key }) => key);
  function write(): Promise<boolean> {
    // The first note must not take the plan's place when it arrives.
    nav.go({ note: PLAN }, "replace");
    return act("writeNotes", { keys });
  }
  return (
    <>
      <ul aria-label="Notes to write">
        {plan.map((note) => {
          const { key, kind, label, reason, state } = note;
          const Icon = ICONS[kind];
          return (
            <li key={key}>
              <label>
                <input
                  type="checkbox"
                  checked={isTicked(note)}
                  disabled={state === "fresh" || isRunning}
                  onChange={({ currentTarget }) => setChoices(new Map(choices).set(key, currentTarget.checked))}
                />
                <Icon size={15} aria-label={kind === "flow" ? "Tour" : undefined} />
                <b title={label}>{label.replace(/^RPC [\w.]+\.(?=\w+\/)/, "")}</b>
                {state !== "missing" && <FreshnessTag freshness={state} />}
                <span class="muted">{reason}</span>
              </label>
            </li>
          );
        })}
      </ul>
      <footer>
        {threads.session.value.attached
          ? (
            <div class="actions">
              <Button look="primary" icon={Sparkles} once disabled={keys.length === 0 || isRunning} onClick={write}>
                Write {count(keys.length, "note")}
              </Button>
              <span class="muted">One turn of Claude's each, in this order. You can stop at any time.</span>
            </div>
          )
          : (
            <div class="notice">
              Claude writes these, and is not attached. Start it with:<LaunchCommand />
            </div>
          )}
      </footer>
    </>
  );
}

/** The notes that are worth writing, for the user to choose from. */
export function PlanView(): JSX.Element {
  const { panels, graph } = useApp();
  return (
    <div class="chapter plan">
      <h2>Write architecture notes</h2>
      <p class="muted">
        The main parts, and tours of the main flows through them, most important first. Notes are saved under{" "}
        <code>.explorer/panels</code> for you to commit, and show when the code that they cite has changed.
      </p>
      <Awaited answer={useAnswer("notesPlan", {}, () => [panels.byId.value, graph.revision.value])}>
        {(plan) => <Checklist plan={plan} />}
      </Awaited>
    </div>
  );
}
