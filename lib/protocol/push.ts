import type { ApprovalsPush, ConversationPush } from "./conversation.ts";
import type { MemoryPush } from "./drafts.ts";
import type { GraphPush } from "./graph.ts";
import type { NotesPush } from "./notes.ts";
import type { PanelsPush } from "./panel.ts";
import type { PointerPush } from "./pointer.ts";
import type { SystemPush } from "./system.ts";

/** The first message of every connection, and after each turn to another worktree. */
export interface Hello {
  type: "hello";
  repo: { name: string; root?: string };
  /** The command that starts Claude Code with the channel. */
  launchCommand?: string;
  /** False for a page opened from a link that Claude saw. */
  mayApprove: boolean;
  /** Seals the drafts that the page hands to the next explorer, should this one stop, and tells this one from an impostor. */
  handoverSecret?: string;
}

/** Files, HEAD or the index may have changed, though the graph may not have. */
type RescanPush = { type: "rescan" };

/** What the server tells a page unasked. */
export type Push =
  | Hello
  | GraphPush
  | RescanPush
  | SystemPush
  | PanelsPush
  | ConversationPush
  | ApprovalsPush
  | MemoryPush
  | NotesPush
  | PointerPush;

/** The answer to a page's request. A message too broken to have an id gets an error without one. */
export type Response =
  | { type: "result"; id: number; result: unknown }
  | { type: "error"; id?: number; message: string };
