import { X } from "lucide-preact";
import type { JSX } from "preact";
import { useApp } from "../state/app.ts";
import type { Toast } from "../state/toasts.ts";
import { Button } from "../ui/button.tsx";
import { useSteadyList } from "../ui/use_steady_list.ts";

export function ToastList(): JSX.Element {
  const { toasts } = useApp();
  const { rows, handlers } = useSteadyList(toasts.all.value, (toast) => toast);
  function accept(toast: Toast): void {
    toasts.dismiss(toast);
    toast.action?.run();
  }
  return (
    <div class="toasts" role="log" aria-label="Messages" {...handlers}>
      {rows.map(({ item: toast, gone }) => (
        <div key={toast} class={`toast ${toast.failed ? "failed" : ""} ${gone ? "gone" : ""}`}>
          <span>{toast.text}</span>
          {toast.action && (
            <Button onClick={() => accept(toast)}>{toast.action.label}</Button>
          )}
          <Button
            icon={X}
            label="Dismiss"
            onClick={() =>
              toasts.dismiss(toast)}
          />
        </div>
      ))}
    </div>
  );
}
