import { inSlices } from "../../async/batches.ts";
import type { Place } from "../../protocol/changes.ts";
import { Lines } from "../../text/lines.ts";
import type { Comparison, Found } from "../comparison.ts";
import { findingsOn, listing } from "./wording.ts";

/** The ways in which code reads one variable. */
const READS = [
  /\b(?:process|import\.meta|Bun)\.env\??\.(\w+)/g,
  /\b(?:process\.env|os\.environ|environ)\[\s*["'`](\w+)["'`]/g,
  /\b(?:Deno\.env\.get|environ\.(?:get|setdefault)|getenv|os\.(?:Getenv|LookupEnv))\(\s*["'`](\w+)["'`]/g,
  /\benv(?:\.\w+)?\(\s*["']([A-Z][A-Z\d_]+)["']/g,
  /\b(?:env|envconfig):"([A-Z][A-Z\d_]+)/g,
];

/** Blocks that read several, each with the pattern of a name inside it. */
const BLOCKS: [block: RegExp, name: RegExp][] = [
  [/\{[^{}]*\}\s*=\s*(?:process|import\.meta)\.env\b(?![.[])/g, /(?<=[{,]\s*)\w+/g],
  [
    /^class \w+\([^)]*BaseSettings[^)]*\):.*(?:\r?\n(?:[ \t].*|$))*/gm,
    /(?<=^ {4})(?!model_config)[A-Za-z]\w*(?=\s*:)/gm,
  ],
];

/** Each variable that a text reads, with where it first does. */
function variablesIn(text: string): Map<string, number> {
  if (!/env|BaseSettings/i.test(text)) return new Map();
  const single = READS.flatMap((pattern) =>
    [...text.matchAll(pattern)].map(({ 1: name, index }) => [name, index] as const)
  );
  const grouped = BLOCKS.flatMap(([block, name]) =>
    [...text.matchAll(block)].flatMap(({ 0: inside, index: start }) =>
      [...inside.matchAll(name)].map(({ 0: found, index }) => [found, start + index] as const)
    )
  );
  return new Map([...single, ...grouped].sort((a, b) => b[1] - a[1]));
}

/** The environment variables that source code reads now, and that no code read at the base. */
export async function environmentFound(comparison: Comparison): Promise<Found> {
  const { scripts, now } = comparison;
  const places = new Map<string, Place[]>();
  for (const { file } of scripts.filter(({ file }) => now.index.module(file)?.role !== "test")) {
    const lines = new Lines(comparison.textNow(file));
    for (const [name, position] of variablesIn(lines.text)) {
      const { line, snippet } = lines.place(position);
      if (comparison.touches({ file, line })) places.getOrInsert(name, []).push({ file, line, note: snippet });
    }
  }
  const others = places.size > 0 ? now.graph.modules.filter(({ language }) => language).map(({ id }) => id) : [];
  await inSlices([...new Set([...scripts.map(({ file }) => file), ...others])], (file) => {
    const text = places.size > 0 ? comparison.textBefore(file) : "";
    if (!places.keys().some((name) => text.includes(name))) return;
    for (const name of variablesIn(text).keys()) places.delete(name);
  });
  const findings = findingsOn("environment", [...places], listing("new environment variable"));
  return { findings, checked: ["environment variables"] };
}
