import { Copy } from "lucide-preact";
import type { JSX } from "preact";
import { useApp } from "../state/app.ts";
import { Button } from "./button.tsx";

/** A line for the terminal, with a button that copies it. */
export function Command({ text }: { text: string }): JSX.Element {
  const { toasts } = useApp();
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(text).then(() => toasts.show({ text: "Command copied" }));
  return (
    <div class="command">
      <code>{text}</code>
      <Button icon={Copy} label="Copy the command" onClick={() => toasts.attempt(copy())} />
    </div>
  );
}

/** The command that starts Claude Code with the explorer. */
export function LaunchCommand(): JSX.Element {
  return <Command text={useApp().hello.value?.launchCommand ?? "codebase-explorer start"} />;
}
