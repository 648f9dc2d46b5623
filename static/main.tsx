import { render } from "preact";
import { EXPORT_ELEMENT } from "../lib/protocol/export.ts";
import { SnapshotBackend } from "./backend/snapshot_backend.ts";
import { SocketBackend } from "./backend/socket_backend.ts";
import { guardDoubleClicks } from "./shell/double_click.ts";
import { Shell } from "./shell/shell.tsx";
import { App, AppContext } from "./state/app.ts";
import { keepFocus } from "./ui/focus.ts";

async function start(): Promise<void> {
  const snapshot = document.getElementById(EXPORT_ELEMENT)?.textContent;
  const backend = snapshot ? new SnapshotBackend(JSON.parse(snapshot)) : new SocketBackend();
  const app = new App(backend);
  guardDoubleClicks();
  keepFocus();
  // Text on a canvas keeps the font that it was first measured in. The socket is asked for before the first render, so
  // that the graph is on its way meanwhile.
  await Promise.allSettled([backend.open(), document.fonts.load("1em Inter Variable")]);
  render(
    <AppContext.Provider value={app}>
      <Shell />
    </AppContext.Provider>,
    document.body.appendChild(document.createElement("div")),
  );
}

// A stack trace that is taken while the bundle itself is running makes the browser parse all of it again.
queueMicrotask(start);
