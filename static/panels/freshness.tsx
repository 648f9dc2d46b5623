import { CircleCheck, CircleDashed, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import type { Freshness } from "../../lib/protocol/panel.ts";

const LOOKS = {
  fresh: { Icon: CircleCheck, text: "Fresh", hint: "Everything that it cites is as it was" },
  drifted: {
    Icon: CircleDashed,
    text: "Subject changed",
    hint: "Its citations hold, but its subject has changed elsewhere",
  },
  stale: { Icon: TriangleAlert, text: "Stale", hint: "Code that it cites has changed" },
};

export function FreshnessTag({ freshness, brief }: { freshness: Freshness; brief?: boolean }): JSX.Element {
  const { Icon, text, hint } = LOOKS[freshness];
  return (
    <span class={`tag ${freshness}`} title={hint}>
      <Icon size={12} />
      <span class={brief ? "unseen" : ""}>{text}</span>
    </span>
  );
}
