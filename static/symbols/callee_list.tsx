import type { JSX } from "preact";
import { nameOf } from "../../lib/protocol/paths.ts";
import { RequestedIn } from "../routes/route_facts.tsx";
import { SymbolName } from "../routes/route_row.tsx";
import { useApp } from "../state/app.ts";
import { useAnswer } from "../state/use_answer.ts";
import { Awaited } from "../ui/awaited.tsx";
import { List } from "../ui/list.tsx";
import { Row } from "../ui/row.tsx";
import { SymbolIcon } from "./outline_list.tsx";
import { FoldedSites, SiteRow } from "./site_row.tsx";

export function CalleeList({ symbol }: { symbol: string }): JSX.Element {
  const { moves } = useApp();
  return (
    <Awaited answer={useAnswer("callees", { symbol })}>
      {({ symbol, sites, outside, unresolved }) => (
        <>
          {sites.length === 0 && <p class="muted">It calls nothing in this repo.</p>}
          <List items={[...Map.groupBy(sites, ({ target }) => `${target.file}#${target.name}`).values()]}>
            {(calls) => {
              const { file: path, name, kind } = calls[0].target;
              return (
                <>
                  <Row
                    lights={[path]}
                    aside={nameOf(path)}
                    onClick={() => moves.reveal({ kind: "symbol", path, name })}
                  >
                    <SymbolIcon kind={kind} />
                    <SymbolName file={path} name={name} />
                  </Row>
                  <List items={calls} first={2}>{(site) => <SiteRow site={site} />}</List>
                </>
              );
            }}
          </List>
          <RequestedIn range={symbol} />
          <FoldedSites title="Into packages and the platform" sites={outside} />
          <FoldedSites title="Unresolved" sites={unresolved} />
        </>
      )}
    </Awaited>
  );
}
