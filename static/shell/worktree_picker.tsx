import { useSignal } from "@preact/signals";
import { GitBranch } from "lucide-preact";
import type { JSX } from "preact";
import { useApp } from "../state/app.ts";
import { useAnswer } from "../state/use_answer.ts";
import { useWindowEvent } from "../ui/events.ts";

/** Chooses among the repo's worktrees. A repo with just one shows nothing. */
export function WorktreePicker(): JSX.Element | null {
  const { act, graph, hello } = useApp();
  // A worktree that is added in the terminal changes no file here, so the list is read when the user comes back.
  const visits = useSignal(0);
  useWindowEvent("focus", () => visits.value++);
  const worktrees = useAnswer("worktrees", {}, () => [visits.value, graph.revision.value]).value ?? [];
  const { root: shown, name } = hello.value?.repo ?? {};
  if (worktrees.every(({ root }) => root === shown)) return null;
  return (
    <label class="worktree" title={shown}>
      <GitBranch size={15} />
      <select
        aria-label="Worktree"
        value={shown}
        onChange={({ currentTarget }) => act("showWorktree", { root: currentTarget.value })}
      >
        {!worktrees.some(({ root }) => root === shown) && <option value={shown} disabled>{name}</option>}
        {worktrees.map(({ root, name }) => <option key={root} value={root} title={root}>{name}</option>)}
      </select>
    </label>
  );
}
