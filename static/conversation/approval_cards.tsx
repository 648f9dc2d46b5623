import { ShieldAlert, X } from "lucide-preact";
import type { JSX } from "preact";
import type { Approval } from "../../lib/protocol/conversation.ts";
import { useApp } from "../state/app.ts";
import { Button } from "../ui/button.tsx";
import { useElapsed } from "../ui/use_elapsed.ts";
import { useSteadyList } from "../ui/use_steady_list.ts";

/** A click that comes sooner after a card appeared or moved was meant for what was there before. */
const ARMING_MS = 500;
const FEW_LINES = 8;

/** Spells out characters that would hide or reorder part of what the user is approving. */
function plain(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|\p{Cf}/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

interface Props {
  approval: Approval;
  place: number;
  gone: boolean;
}

function Verdict({ approval: { id, preview, sent }, place, gone }: Props): JSX.Element {
  const { act, hello } = useApp();
  const armed = useElapsed(ARMING_MS, [place, preview, gone]);
  const give = (verdict: "allow" | "deny" | "dismiss"): Promise<boolean> => act("verdict", { id, verdict });

  if (sent) return <p>{sent === "allow" ? "Allow" : "Deny"} was sent. If the terminal answered first, that stands.</p>;
  if (gone) return <p>This can no longer be answered here.</p>;
  if (!hello.value?.mayApprove) return <p>Answer in the terminal: Claude saw a link to this page.</p>;
  const lines = preview.split("\n").length;
  return (
    <div class="actions">
      <Button look="primary" disabled={!armed} onClick={() => give("allow")}>Allow</Button>
      <Button disabled={!armed} onClick={() => give("deny")}>Deny</Button>
      <Button icon={X} label="Dismiss: I answered in the terminal" onClick={() => give("dismiss")} />
      {lines > FEW_LINES && <p>Read all {lines} lines first.</p>}
    </div>
  );
}

function Card(props: Props): JSX.Element {
  const { tool, description, preview, sent } = props.approval;
  return (
    <div class={`approval ${sent || props.gone ? "settled" : ""}`} role="alert">
      <ShieldAlert size={20} />
      <div class="request">
        <p>
          <b>Claude Code asks to use {plain(tool)}.</b> {plain(description)}
        </p>
        <pre>{plain(preview)}</pre>
      </div>
      <div class="verdict">
        <Verdict {...props} />
      </div>
    </div>
  );
}

/** Above the header, where no panel or comment is ever drawn. */
export function ApprovalCards(): JSX.Element | null {
  const { rows, handlers } = useSteadyList(useApp().threads.approvals.value, ({ id }) => id);
  if (rows.length === 0) return null;
  return (
    <section class="approvals" aria-label="Tool approvals" tabIndex={0} {...handlers}>
      {rows.map(({ item, gone }, place) => <Card key={item.id} approval={item} place={place} gone={gone} />)}
    </section>
  );
}
