import { cpus } from "node:os";

/** NaN stands for a tool that failed. */
export function milliseconds(amount: number): string {
  return Number.isNaN(amount) ? "fails" : `${Math.round(amount).toLocaleString("en")} ms`;
}

export function ratio(slower: number, faster: number): string {
  return Number.isNaN(slower / faster) ? "-" : `${(slower / faster).toFixed(1)}x`;
}

/** Prints a Markdown table under a title. */
export function printTable(title: string, header: string[], rows: (string | number)[][]): void {
  const cells = [header, ...rows].map((row) => row.map(String));
  const widths = header.map((_, column) => Math.max(3, ...cells.map((row) => row[column].length)));
  const line = (row: string[]): string => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`;
  const [head, ...body] = cells.map(line);
  console.log(["", title, "", head, line(widths.map((width) => "-".repeat(width))), ...body].join("\n"));
}

export function machine(): string {
  return `${cpus()[0]?.model}, ${navigator.hardwareConcurrency} cores, ${Deno.build.os}, Deno ${Deno.version.deno}`;
}
