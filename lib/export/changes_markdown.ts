import { type Changes, type Finding, groupFindings, type Place } from "../protocol/changes.ts";
import { baseLabel, checkedText, piecesOf } from "../protocol/changes_text.ts";
import { codeBlock, codeSpan, escapeMarkdown } from "./markdown_text.ts";
import { firstOf } from "../text/words.ts";
import { sizeText } from "../reports/changes.ts";

/** GitHub refuses a comment of more than 65,536 characters. */
const MOST_FINDINGS = 25;
const MOST_PLACES = 3;

/** A host turns `@name` and `#12` into notifications and links, unless they are code. */
function prose(text: string): string {
  return text.split(/((?<!\w)(?:@[\w/-]+|#\d+))/).map((piece, at) => at % 2 ? codeSpan(piece) : escapeMarkdown(piece))
    .join("");
}

function placeText({ file, line }: Place): string {
  return codeSpan(line ? `${file}:${line}` : file);
}

function findingText(finding: Finding): string {
  const text = piecesOf(finding).map((piece, at) => at % 2 ? codeSpan(piece) : prose(piece)).join("");
  return `${text} (${firstOf([...new Set(finding.places.map(placeText))], MOST_PLACES).join(", ")})`;
}

function bullets(items: string[]): string {
  return firstOf(items, MOST_FINDINGS).map((item) => `- ${item}`).join("\n");
}

/** A change's findings as the text of a pull request's description or comment. */
export function changesMarkdown(changes: Changes): string {
  const { base, files, findings, testCommands, caveats } = changes;
  if (files.length === 0) return `Nothing differs from ${prose(baseLabel(base))}.`;
  return [
    `**${sizeText(files)}** against ${prose(baseLabel(base))}.`,
    ...groupFindings(findings).flatMap((group) => [`### ${group.title}`, bullets(group.findings.map(findingText))]),
    ...testCommands.length > 0 ? ["### The nearest tests", codeBlock(testCommands, "sh")] : [],
    checkedText(changes),
    ...caveats.length > 0 ? ["This may be incomplete:", bullets(caveats.map(prose))] : [],
  ].join("\n\n");
}
