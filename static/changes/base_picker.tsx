import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../../lib/text/words.ts";
import { useApp } from "../state/app.ts";
import { useAnswer } from "../state/use_answer.ts";

/** Stands in the list for a revision that is still to be typed. No revision can start with a dash. */
const OTHER = "-";

export function BasePicker(): JSX.Element {
  const { nav, backend } = useApp();
  const { base } = nav.view.value;
  const choices = useAnswer("bases", {}).value ?? [];
  const [isTyping, setTyping] = useState(false);
  const [error, setError] = useState("");

  function choose(name: string): void {
    setError("");
    setTyping(name === OTHER);
    if (name !== OTHER) nav.go({ base: name });
  }

  /** A typed base is kept only once it is known to exist. */
  function chooseTyped(name: string): void {
    if (name === "") return;
    backend.request("changedFiles", { base: name }).then(() => choose(name), (failure) => setError(messageOf(failure)));
  }

  return (
    <div class="base-picker">
      <select
        aria-label="Compare with"
        value={isTyping ? OTHER : base}
        onChange={({ currentTarget }) => choose(currentTarget.value)}
      >
        {!choices.some((choice) => choice.base === base) && <option value={base}>Since {base}</option>}
        {choices.map((choice) => <option key={choice.base} value={choice.base}>{choice.label}</option>)}
        <option value={OTHER}>Another revision…</option>
      </select>
      {isTyping && (
        <input
          ref={(field) => field?.focus()}
          aria-label="Any revision"
          placeholder="Branch, tag or commit"
          onChange={({ currentTarget }) => chooseTyped(currentTarget.value.trim())}
        />
      )}
      {error && <p class="notice bad" role="alert">{error}</p>}
    </div>
  );
}
