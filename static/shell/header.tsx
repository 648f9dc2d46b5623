import { BookOpen, GitCompareArrows, Moon, Network, Signpost, Sun } from "lucide-preact";
import type { JSX } from "preact";
import { count } from "../../lib/text/words.ts";
import { SearchBox } from "../search/search_box.tsx";
import { useApp } from "../state/app.ts";
import type { View } from "../state/view.ts";
import { Button } from "../ui/button.tsx";
import { LaunchCommand } from "../ui/command.tsx";
import { Popover } from "../ui/popover.tsx";
import { WorktreePicker } from "./worktree_picker.tsx";

const TRANSPORTS = {
  channel: ["Claude, by channel", "Questions are known to reach Claude through the channel."],
  mod: ["Claude, by plugin", "Questions are known to reach Claude through the plugin's mod."],
  pull: [
    "Claude, on request",
    "Claude has only fetched questions when told to in the terminal. For them to arrive by themselves, restart with:",
  ],
  untried: [
    "Claude attached",
    "Claude Code is connected. Your first question will show which transport reaches it. The channel needs this launch:",
  ],
  none: [
    "Claude not attached",
    "The map and every query work without Claude. Questions are stored for the next session, which this starts:",
  ],
};

function TransportStatus(): JSX.Element {
  const { attached, transport = "untried" } = useApp().threads.session.value;
  const state = attached ? transport : "none";
  const [label, detail] = TRANSPORTS[state];
  return (
    <Popover
      name="transport-detail"
      label={
        <span class={`transport ${state}`}>
          <i class="sample dot" />
          <span>{label}</span>
        </span>
      }
    >
      <p>{detail}</p>
      {detail.endsWith(":") && <LaunchCommand />}
    </Popover>
  );
}

function Tabs(): JSX.Element {
  const { nav, moves, panels, changes, system, backend } = useApp();
  const routes = system.routes.value.length;
  const tabs = [
    { page: "map", name: "Map", Icon: Network, amount: 0 },
    { page: "notes", name: "Notes", Icon: BookOpen, amount: panels.all.value.length },
    { page: "changes", name: "Changes", Icon: GitCompareArrows, amount: changes.value.value?.files.length ?? 0 },
    // It comes last because it appears late, and must not move the others.
    { page: "routes", name: "Routes", Icon: Signpost, amount: routes },
  ] as const;
  const offered = {
    map: true,
    notes: true,
    changes: backend.live,
    routes: routes > 0 || nav.view.value.page === "routes",
  };
  function open(page: View["page"]): void {
    // A selection, trace or search would take the place of the changed files.
    if (page === "changes") moves.select(undefined, { page, source: undefined, pointer: undefined });
    else nav.go({ page, source: undefined });
  }
  return (
    <nav class="tabs" aria-label="Views">
      {tabs.filter(({ page }) => offered[page]).map(({ page, name, Icon, amount }) => (
        <button
          key={page}
          type="button"
          aria-current={nav.view.value.page === page ? "page" : undefined}
          onClick={() => open(page)}
        >
          <Icon size={15} />
          {name}
          {amount > 0 && <span class="count" aria-hidden="true">{amount}</span>}
        </button>
      ))}
    </nav>
  );
}

export function Header(): JSX.Element {
  const { theme, backend, threads, moves } = useApp();
  const unread = threads.unread.value.flatMap((id) => threads.byId.value.get(id) ?? []);
  return (
    <header class="app-header">
      <h1>Codebase Explorer</h1>
      <Tabs />
      <SearchBox />
      {unread.length > 0 && (
        <Button look="primary" onClick={() => moves.showThread(unread[0])}>{count(unread.length, "new answer")}</Button>
      )}
      {backend.live && <WorktreePicker />}
      {backend.live && backend.connection.value === "open" && <TransportStatus />}
      <Button icon={theme.name.value === "dark" ? Sun : Moon} label="Switch theme" onClick={() => theme.toggle()} />
    </header>
  );
}
