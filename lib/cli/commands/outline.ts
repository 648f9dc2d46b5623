import { outlineText } from "../../reports/outline.ts";
import { symbolCommand } from "../symbol_command.ts";

export const command = symbolCommand(
  ["FILE"],
  (symbols, [file]) => symbols.outline(file),
  (outline, limit, [file]) => outlineText(file, outline, limit),
);
