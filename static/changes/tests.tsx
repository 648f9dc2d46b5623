import type { JSX } from "preact";
import type { Changes } from "../../lib/protocol/changes.ts";
import { useApp } from "../state/app.ts";
import { Command } from "../ui/command.tsx";
import { List } from "../ui/list.tsx";
import { PathRow } from "../ui/path_row.tsx";
import { Section } from "../ui/section.tsx";

export function Tests({ tests, testCommands }: Changes): JSX.Element {
  const { review } = useApp();
  return (
    <Section title="Tests that reach the change" count={tests.length} closed>
      {testCommands.map((command) => <Command key={command} text={command} />)}
      <List items={tests} first={5}>{(file) => <PathRow path={file} onClick={() => review.show({ file })} />}</List>
    </Section>
  );
}
