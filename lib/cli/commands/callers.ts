import { callersText } from "../../reports/callers.ts";
import { symbolCommand } from "../symbol_command.ts";

export const command = symbolCommand(["FILE#NAME"], (symbols, [symbol]) => symbols.callers(symbol), callersText);
