import type { SourceFile } from "typescript";

/** What dependency-cruiser's extractor says of one import. */
export interface Dependency {
  /** Absent where a broken import has no string after `from`. */
  module?: string;
  moduleSystem: string;
  dependencyTypes: string[];
  exoticRequire?: string;
}

export default function extract(
  source: SourceFile,
  exoticRequires: string[],
  readsJsDoc: boolean,
  readsBuiltinCalls: boolean,
  readsAmbientModules: boolean,
): Dependency[];
