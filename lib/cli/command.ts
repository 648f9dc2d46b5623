import { parseArgs } from "node:util";
import { printable, printLine } from "../launch/terminal.ts";
import { messageOf } from "../text/words.ts";
import { openRepo, type Repo } from "../repo/mod.ts";

/** The command line is wrong, as opposed to the work having failed. */
export class UsageError extends Error {}

interface Option {
  /** The value's name in the help, such as `FILE`. An option without one is a flag. */
  value?: string;
  help: string;
}

interface Invocation<Name extends string> {
  repo: Repo;
  /** One for each name in the command's `operands`. */
  operands: string[];
  /** What follows `--`, for a command with `passesOn`. */
  rest: string[];
  flag(name: Name | "json"): boolean;
  value(name: Name): string | undefined;
  /** A whole number within bounds, or a usage error. */
  integer(name: Name, least: number, most: number): number | undefined;
  /** Prints the data with `--json`, and otherwise the text. */
  print(data: unknown, text: () => string): Promise<void>;
}

export interface Command<Name extends string = string> {
  /** One in brackets may be left out. */
  operands?: string[];
  options?: Record<Name, Option>;
  /** Whether the repo may be its first argument, in place of `--repo`. */
  takesRepo?: boolean;
  /** Whether it takes `--json`. */
  query?: boolean;
  /** What the arguments after `--` are, if it takes any. */
  passesOn?: string;
  /** Returns the exit status; nothing means 0. */
  run(invocation: Invocation<Name>): Promise<number | void>;
}

export function defineCommand<Name extends string = never>(command: Command<Name>): Command<Name> {
  return command;
}

function optionsOf(command: Command): Record<string, Option> {
  return {
    ...command.options,
    ...command.query && { json: { help: "Print JSON" } },
    repo: { value: "DIR", help: "The repo to explore (default: the one around the current folder)" },
    help: { help: "Show this help" },
  };
}

export function table(rows: [string, string][]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join("\n");
}

function helpText(name: string, summary: string, command: Command): string {
  const usage = [
    name,
    ...command.takesRepo ? ["[DIR]"] : [],
    ...command.operands ?? [],
    "[options]",
    ...command.passesOn ? [`[-- ${command.passesOn}]`] : [],
  ];
  const rows = Object.entries(optionsOf(command))
    .map(([option, { value, help }]): [string, string] => [`--${option} ${value ?? ""}`, help]);
  return `Usage: codebase-explorer ${usage.join(" ")}\n\n${summary}.\n\nOptions:\n${table(rows)}`;
}

function parse(command: Command, args: string[]): { values: Record<string, unknown>; positionals: string[] } {
  const types = Object.entries(optionsOf(command))
    .map(([name, { value }]) => [name, { type: value ? "string" : "boolean" }] as const);
  try {
    return parseArgs({ args, options: Object.fromEntries(types), allowPositionals: true });
  } catch (error) {
    throw new UsageError(messageOf(error).split(". ")[0]);
  }
}

export async function runCommand(name: string, summary: string, command: Command, args: string[]): Promise<number> {
  const end = command.passesOn && args.includes("--") ? args.indexOf("--") : args.length;
  const { values, positionals } = parse(command, args.slice(0, end));
  if (values.help) {
    await printLine(helpText(name, summary, command));
    return 0;
  }
  const { operands = [] } = command;
  if (command.takesRepo) values.repo ??= positionals.shift();
  if (positionals.length < operands.filter((operand) => !operand.startsWith("[")).length) {
    throw new UsageError(`${operands[positionals.length]} is missing`);
  }
  if (positionals.length > operands.length) {
    throw new UsageError(`Unexpected argument "${positionals[operands.length]}"`);
  }
  const value = (option: string): string | undefined => values[option]?.toString();
  return await command.run({
    repo: openRepo(value("repo")),
    operands: positionals,
    rest: args.slice(end + 1),
    flag: (option) => values[option] === true,
    value,
    integer(option, least, most): number | undefined {
      const text = value(option);
      if (text === undefined) return undefined;
      if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
      throw new UsageError(`--${option} takes a whole number from ${least} to ${most}, not "${text}"`);
    },
    print: (data, text) => printLine(values.json ? JSON.stringify(data) : printable(text())),
  }) ?? 0;
}
