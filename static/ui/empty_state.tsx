import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";

export function EmptyState(
  { icon: Icon, title, children }: { icon: LucideIcon; title: string; children: ComponentChildren },
): JSX.Element {
  return (
    <div class="empty-state" role="status">
      <Icon size={28} />
      <h2>{title}</h2>
      <div>{children}</div>
    </div>
  );
}
