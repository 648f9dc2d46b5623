import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { messageOf } from "../../lib/text/words.ts";
import { useApp } from "../state/app.ts";
import { useAnswer } from "../state/use_answer.ts";

/** Stands in the list for a revision that is still to be typed. No revision can start with a dash. */
const OTHER = "-";

export function BasePicker(): JSX.Element {
  const { nav, backend } = useApp();
  const { base } = nav.view.value;
  const choices = useAnswer("bases", {}).value ?? [];
  const [isTyping, error] = [useSignal(false), useSignal("")];

  /** A base is kept only once it is known to exist. */
  async function choose(name: string): Promise<void> {
    error.value = "";
    if (name === OTHER) isTyping.value = true;
    if (name === OTHER || name === "") return;
    try {
      await backend.request("changedFiles", { base: name });
      isTyping.value = false;
      nav.go({ base: name });
    } catch (failure) {
      error.value = messageOf(failure);
    }
  }

  return (
    <div class="base-picker">
      <select
        aria-label="Compare with"
        value={isTyping.value ? OTHER : base}
        onChange={({ currentTarget }) => choose(currentTarget.value)}
      >
        {!choices.some((choice) => choice.base === base) && <option value={base}>Since {base}</option>}
        {choices.map((choice) => <option key={choice.base} value={choice.base}>{choice.label}</option>)}
        <option value={OTHER}>Another revision…</option>
      </select>
      {isTyping.value && (
        <input
          ref={(field) => field?.focus()}
          aria-label="Any revision"
          placeholder="Branch, tag or commit"
          onChange={({ currentTarget }) => choose(currentTarget.value.trim())}
        />
      )}
      {error.value && <p class="notice bad" role="alert">{error.value}</p>}
    </div>
  );
}
