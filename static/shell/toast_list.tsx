import { X } from "lucide-preact";
import type { JSX } from "preact";
import { useApp } from "../state/app.ts";
import type { Toast } from "../state/toasts.ts";
import { Button } from "../ui/button.tsx";
import { useSteadyList } from "../ui/use_steady_list.ts";

function ToastView({ toast, gone }: { toast: Toast; gone: boolean }): JSX.Element {
  const { toasts } = useApp();
  function accept(): void {
    toasts.dismiss(toast);
    toast.action?.run();
  }
  return (
    <div class={`toast ${toast.failed ? "failed" : ""} ${gone ? "gone" : ""}`}>
      <span>{toast.text}</span>
      {toast.action && <Button onClick={accept}>{toast.action.label}</Button>}
      <Button icon={X} label="Dismiss" onClick={() => toasts.dismiss(toast)} />
    </div>
  );
}

export function ToastList(): JSX.Element {
  const { toasts } = useApp();
  const { rows, handlers } = useSteadyList(toasts.all.value, (toast) => toast);
  return (
    <div class="toasts" role="log" aria-label="Messages" {...handlers}>
      {rows.map(({ item, gone }) => <ToastView key={item} toast={item} gone={gone} />)}
    </div>
  );
}
