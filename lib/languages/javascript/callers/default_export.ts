import * as ast from "tsnative/ast";
import type { Compilation, Located } from "../compiler/compilation.ts";
import { specifiersOf } from "../syntax/imports.ts";
import { nameNodeOf } from "../syntax/nodes.ts";
import { producerAround } from "../syntax/wrappers.ts";
import { inBatches } from "../../../async/batches.ts";

/** The places where a module's default export arrives without the word `default`. */
export interface Arrivals {
  /** Names that are bound to it. */
  names: Located[];
  /** Expressions whose value it is. */
  values: Located[];
}

/** `isWhole` says that the export is the module itself, as after `module.exports = …`. */
export async function arrivalsOf(file: string, isWhole: boolean, compilation: Compilation): Promise<Arrivals> {
  const arrivals: Arrivals = { names: [], values: [] };
  const importers = compilation.importersOf(file);
  for (const parsed of await inBatches(importers, (one) => compilation.parsed(one))) {
    for (const { text, parent } of specifiersOf(parsed.source)) {
      if (compilation.resolve(parsed.file, text) !== file) continue;
      const names: (ast.Node | undefined)[] = [];
      if (ast.isImportDeclaration(parent)) {
        const { name, namedBindings } = parent.importClause ?? {};
        names.push(
          name,
          isWhole && namedBindings && ast.isNamespaceImport(namedBindings) ? namedBindings.name : undefined,
        );
      } else if (ast.isImportEqualsDeclaration(parent.parent)) {
        names.push(isWhole ? nameNodeOf(parent.parent) : undefined);
      } else if (ast.isCallExpression(parent)) {
        const isImport = parent.expression.kind === ast.SyntaxKind.ImportKeyword;
        if (isImport ? producerAround(parent) : isWhole) arrivals.values.push({ parsed, node: parent });
      }
      for (const node of names) if (node) arrivals.names.push({ parsed, node });
    }
  }
  return arrivals;
}
