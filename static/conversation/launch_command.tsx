import { Copy } from "lucide-preact";
import type { JSX } from "preact";
import { useApp } from "../state/app.ts";
import { Button } from "../ui/button.tsx";

export function LaunchCommand(): JSX.Element {
  const { hello, toasts } = useApp();
  const command = hello.value?.launchCommand ?? "codebase-explorer start";
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(command).then(() => toasts.show({ text: "Command copied" }));
  return (
    <div class="command">
      <code>{command}</code>
      <Button icon={Copy} label="Copy the command" onClick={() => toasts.attempt(copy())} />
    </div>
  );
}
