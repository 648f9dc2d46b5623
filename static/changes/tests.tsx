import { Copy } from "lucide-preact";
import type { JSX } from "preact";
import type { Changes } from "../../lib/protocol/changes.ts";
import { useApp } from "../state/app.ts";
import { Button } from "../ui/button.tsx";
import { List } from "../ui/list.tsx";
import { PathRow } from "../ui/path_row.tsx";
import { Section } from "../ui/section.tsx";

export function Tests({ tests, testCommands }: Changes): JSX.Element {
  const { review, toasts } = useApp();
  return (
    <Section title="Tests that reach the change" count={tests.length} closed>
      {testCommands.map((command) => (
        <div key={command} class="test-command">
          <code>{command}</code>
          <Button
            icon={Copy}
            label="Copy the command"
            onClick={() => toasts.attempt(navigator.clipboard.writeText(command))}
          />
        </div>
      ))}
      <List items={tests} first={5}>{(file) => <PathRow path={file} onClick={() => review.show({ file })} />}</List>
    </Section>
  );
}
