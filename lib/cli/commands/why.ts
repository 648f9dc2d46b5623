import { whyText } from "../../reports/why.ts";
import { symbolCommand } from "../symbol_command.ts";

export const command = symbolCommand(["FROM", "TO"], (symbols, [from, to]) => symbols.why(from, to), whyText);
