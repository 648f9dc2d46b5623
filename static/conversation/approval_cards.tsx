import { ShieldAlert, X } from "lucide-preact";
import type { JSX } from "preact";
import type { Approval } from "../../lib/protocol/conversation.ts";
import { useApp } from "../state/app.ts";
import { Button } from "../ui/button.tsx";

/** Spells out characters that would hide or reorder part of what the user is approving. */
function plain(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|\p{Cf}/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

function Card({ approval: { id, tool, description, preview, sent } }: { approval: Approval }): JSX.Element {
  const { backend, toasts, hello } = useApp();
  const give = (verdict: "allow" | "deny" | "dismiss"): Promise<boolean> =>
    toasts.attempt(backend.request("verdict", { id, verdict }));
  return (
    <div class="approval" role="alert">
      <ShieldAlert size={20} />
      <div class="request">
        <p>
          <b>Claude Code asks to use {plain(tool)}.</b> {plain(description)}
        </p>
        <pre>{plain(preview)}</pre>
      </div>
      {sent
        ? <p>{sent === "allow" ? "Allow" : "Deny"} was sent. If the terminal answered first, that answer stands.</p>
        : hello.value?.mayApprove
        ? (
          <div class="actions">
            <Button look="primary" onClick={() => give("allow")}>Allow</Button>
            <Button onClick={() => give("deny")}>Deny</Button>
            <Button icon={X} label="Dismiss: I answered in the terminal" onClick={() => give("dismiss")} />
          </div>
        )
        : <p>Answer in the terminal. Claude saw the link that opened this page, so it cannot approve.</p>}
    </div>
  );
}

/** Above the header, where no panel or comment is ever drawn. */
export function ApprovalCards(): JSX.Element | null {
  const approvals = useApp().threads.approvals.value;
  if (approvals.length === 0) return null;
  return (
    <section class="approvals" aria-label="Tool approvals" tabIndex={0}>
      {approvals.map((approval) => <Card key={approval.id} approval={approval} />)}
    </section>
  );
}
