import { impactText } from "../../reports/impact.ts";
import { symbolCommand } from "../symbol_command.ts";

export const command = symbolCommand(["FILE[#NAME]"], (symbols, [target]) => symbols.impact(target), impactText);
