import { lstatSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import { Explorer } from "../../explorer.ts";
import { collectNotes, exportHtml, exportMarkdown } from "../../export/mod.ts";
import { count, messageOf } from "../../text/words.ts";
import { pageFiles } from "../../page/mod.ts";
import { typedFolder, writeAtomically } from "../../repo/mod.ts";
import { printable, printLine } from "../../launch/terminal.ts";
import { defineCommand, UsageError } from "../command.ts";

/** The way from a file's folder up to the repo's root. A file outside the repo gets links as if it were at the root. */
function wayToRoot(root: string, file: string): string {
  const steps = relative(dirname(file), root).split(sep);
  return steps.every((step) => step === "..") ? "../".repeat(steps.length) : "";
}

export const command = defineCommand({
  options: {
    out: { value: "FILE", help: "The file to write; one that ends in .md gets Markdown" },
    markdown: { help: "Write the notes as Markdown with Mermaid diagrams; without --out, to standard output" },
  },
  async run({ repo, flag, value }): Promise<void> {
    const named = value("out");
    if (!named && !flag("markdown")) throw new UsageError("--out FILE is missing");
    using explorer = new Explorer(repo);
    const { notes, skipped } = await collectNotes(explorer);
    for (const message of skipped) console.error(printable(`Left out: ${message}`));
    if (!named) return await printLine(printable(exportMarkdown(notes, "").trimEnd()));
    const out = resolve(typedFolder(), named);
    // The file is replaced, not written to, which would destroy a device such as /dev/null.
    if (lstatSync(out, { throwIfNoEntry: false })?.isFile() === false) {
      throw new Error(`Cannot write "${out}": it is a folder, a link or a device`);
    }
    const text = flag("markdown") || /\.(md|markdown)$/i.test(out)
      ? exportMarkdown(notes, wayToRoot(repo.root, out))
      : exportHtml(notes, await pageFiles());
    await writeAtomically(out, text).catch((error) => {
      throw new Error(`Cannot write "${out}": ${messageOf(error)}`);
    });
    await printLine(`Wrote ${out}, with ${count(notes.panels.length, "note")}.`);
  },
});
