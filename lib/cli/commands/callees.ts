import { calleesText } from "../../reports/callees.ts";
import { symbolCommand } from "../symbol_command.ts";

export const command = symbolCommand(["FILE#NAME"], (symbols, [symbol]) => symbols.callees(symbol), calleesText);
