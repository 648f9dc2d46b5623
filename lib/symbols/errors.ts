import type { CodeErrors, CompilerOptions } from "../languages/language.ts";
import { languageReading } from "../languages/mod.ts";
import type { Workspace } from "../languages/workspace.ts";
import { listed } from "../text/words.ts";
import type { Readers } from "./readers.ts";

export interface CheckedFiles extends CodeErrors {
  /** How many of the files were checked. */
  checked: number;
}

/** The errors in some files, each found by its own language. */
export async function errorsIn(
  files: CompilerOptions,
  declaring: string[],
  workspace: Workspace,
  readers: Readers,
): Promise<CheckedFiles> {
  const results = await Promise.all(
    [...Map.groupBy(files.keys(), languageReading).values()].map(async (own): Promise<CheckedFiles> => {
      const found = await (await readers.of(own[0])).errors?.(own, workspace, files, declaring);
      return found
        ? { ...found, checked: own.length }
        : { errors: [], checked: 0, caveats: [`Not checked for errors: ${listed(own)}.`] };
    }),
  );
  return {
    errors: results.flatMap(({ errors }) => errors),
    caveats: results.flatMap(({ caveats }) => caveats),
    declarations: new Map(results.flatMap(({ declarations = [] }) => [...declarations])),
    checked: results.reduce((sum, { checked }) => sum + checked, 0),
  };
}
