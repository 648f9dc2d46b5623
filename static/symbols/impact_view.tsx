import type { JSX } from "preact";
import { count } from "../../lib/text/words.ts";
import { useAnswer } from "../state/use_answer.ts";
import { Awaited } from "../ui/awaited.tsx";
import { List } from "../ui/list.tsx";
import { PathRow } from "../ui/path_row.tsx";

export function ImpactView({ target }: { target: string }): JSX.Element {
  return (
    <Awaited answer={useAnswer("impact", { target })}>
      {({ direct, indirect, tests, caveats }) =>
        direct.length + tests.length === 0 && caveats.length > 0 ? <p class="muted">No users are known.</p> : (
          <>
            <h4 class="subhead">Really used by {count(direct.length, "file")}</h4>
            <List items={direct}>
              {({ file, names }) => (
                <PathRow path={file}>{names.length === 1 ? names[0] : count(names.length, "name")}</PathRow>
              )}
            </List>
            <h4 class="subhead">Through those, {count(indirect.length, "file")}</h4>
            <List items={indirect} first={5}>
              {({ file, distance }) => <PathRow path={file}>{count(distance, "step")}</PathRow>}
            </List>
            <h4 class="subhead">Reached by {count(tests.length, "test")}</h4>
            <List items={tests} first={5}>
              {({ file, distance }) => <PathRow path={file}>{count(distance, "step")}</PathRow>}
            </List>
          </>
        )}
    </Awaited>
  );
}
