import { ancestorsOf, nameOf, parentOf, ROOT } from "../../protocol/paths.ts";
import type { Language } from "../language.ts";
import { isPython } from "./imports/modules.ts";
import { tests } from "./tests.ts";

const INSTALLED = /(^|\/)(site-packages|__pycache__|__pypackages__|\.tox|\.nox|[^/]+\.egg-info)\//;

/** Virtual and conda environments, whatever they are called, and what Python's tools leave behind. */
function environmentsIn(paths: readonly string[]): (path: string) => boolean {
  const folders = new Set(paths.flatMap((path) => {
    if (nameOf(path) === "pyvenv.cfg") return [parentOf(path)];
    return path.endsWith("/conda-meta/history") ? [parentOf(parentOf(path))] : [];
  }));
  // `python -m venv .` makes an environment of the repo itself.
  folders.delete(ROOT);
  return (path) => INSTALLED.test(path) || (folders.size > 0 && ancestorsOf(path).some((at) => folders.has(at)));
}

export const python: Language = {
  id: "python",
  owns: isPython,
  roles: {
    test: /(^|\/)(test_\w+|conftest)\.py$/,
    generated: /(^|\/)(migrations\/\d{4}_\w+|(alembic|migrations)\/versions\/[^/]+|\w+_pb2_grpc)\.pyi?$/,
    config:
      /^([^/]+\/){0,2}(noxfile|fabfile|hatch_build)\.py$|(^|\/)(docs?(\/source)?\/conf|(alembic|migrations)\/env)\.py$/,
  },
  leavesOut: environmentsIn,
  constructorName: "__init__",
  tests,
  imports: async () => (await import("./import_reader.ts")).importReader,
  symbols: async () => (await import("./symbol_reader.ts")).loadSymbolReader(),
  http: async () => (await import("./http/mod.ts")).loadHttpReader(),
};
