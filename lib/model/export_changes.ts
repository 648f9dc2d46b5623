import type { ChangedExport } from "../protocol/changes.ts";

/** What the page and the reports call each way in which an export can change. */
export const EXPORT_CHANGES: Record<ChangedExport["change"], string> = {
  added: "added",
  removed: "removed",
  signature: "signature changed",
  body: "body changed",
};
