import { parse, TomlError } from "smol-toml";
import { ancestorsOf, nameOf, parentOf, ROOT } from "../../../protocol/paths.ts";
import type { Configs } from "../../configs.ts";
import { type JsonObject, listOf, objectOf, stringOf, stringsOf } from "../../json.ts";
import { globMatcher, joinPath } from "../../patterns.ts";
import { importNames, plainImportName } from "./libraries.ts";

/** What the packaging files in one folder say together. Paths are from the repo's root. */
export interface Manifest {
  folder: string;
  /** Set where the folder is a project of its own, and does not only list requirements. */
  name?: string;
  /** Set where it is built into a distribution that can be installed. */
  isBuilt?: boolean;
  /** The folders whose contents are imported by their own names. */
  roots: string[];
  /** pyright's further roots, which come after the folder itself. */
  extraPaths: string[];
  /** Each top-level package whose folder has another name, with that folder. */
  renamed: [name: string, folder: string][];
  /** The distributions that it needs, by the names that may import them. */
  dependencies: string[];
  /** The modules of its commands. */
  scripts: string[];
  /** The modules that it offers to other programs as entry points. */
  plugins: string[];
}

/** One file's share of a manifest, as it is written. Its `renamed` is all of setuptools' `package_dir`. */
interface Stated extends Partial<Omit<Manifest, "folder">> {
  /** pyright's execution environments, each of which has roots for one folder alone. */
  environments?: unknown[];
  /** All that a lockfile installs. Code may also import what its requirements bring with them. */
  locked?: string[];
}

const BLANK = { roots: [], extraPaths: [], renamed: [], dependencies: [], scripts: [], plugins: [] };

function at(value: unknown, path: string): unknown {
  return path.split(".").reduce((inner, key) => objectOf(inner)[key], value);
}

/** Of a broken file, the lines above the mistake still count. */
function readToml(path: string, configs: Configs): JsonObject {
  let lines = configs.text(path).split("\n");
  for (let tries = 0; tries < 20; tries++) {
    try {
      return parse(lines.join("\n"));
    } catch (error) {
      if (!(error instanceof TomlError)) throw error;
      const reason = error.message.split("\n")[0].replace("Invalid TOML document: ", "");
      if (tries === 0) configs.report(path, `Cannot parse the TOML: ${reason}`, error.line);
      lines = lines.slice(0, Math.min(error.line, lines.length) - 1);
    }
  }
  return {};
}

function fromPyright(config: unknown): Required<Pick<Stated, "extraPaths" | "environments">> {
  return { extraPaths: stringsOf(at(config, "extraPaths")), environments: listOf(at(config, "executionEnvironments")) };
}

function fromPyproject(toml: JsonObject): Stated {
  const strings = (path: string): string[] => stringsOf(at(toml, path));
  const keys = (value: unknown): string[] => Object.keys(objectOf(value));
  const values = (path: string): unknown[] => Object.values(objectOf(at(toml, path)));
  const pairs = (path: string): [string, string][] =>
    Object.entries(objectOf(at(toml, path))).map(([key, value]) => [key, stringOf(value) ?? ""]);
  const hatch = ["tool.hatch.build", "tool.hatch.build.targets.wheel"];
  return {
    ...fromPyright({ ...objectOf(at(toml, "tool.pyright")), ...objectOf(at(toml, "tool.basedpyright")) }),
    isBuilt: "build-system" in toml && at(toml, "tool.poetry.package-mode") !== false,
    name: stringOf(at(toml, "project.name") ?? at(toml, "tool.poetry.name")) ?? "",
    renamed: [
      ...pairs("tool.setuptools.package-dir"),
      ...hatch.flatMap((table) => pairs(`${table}.sources`)).map(([dir, name]): [string, string] => [name, dir]),
    ],
    roots: [
      ...listOf(at(toml, "tool.poetry.packages")).flatMap((entry) => stringsOf(objectOf(entry).from)),
      ...hatch.flatMap((table) => [...strings(`${table}.sources`), ...strings(`${table}.packages`).map(parentOf)]),
      ...strings("tool.mypy.mypy_path").flatMap((paths) =>
        paths.replaceAll("$MYPY_CONFIG_FILE_DIR", ".").split(/[:,]\s*/)
      ),
      ...[
        "setuptools.packages.find.where",
        "pdm.build.package-dir",
        "uv.build-backend.module-root",
        "maturin.python-source",
        "pytest.ini_options.pythonpath",
        "pytest.pythonpath",
        "ty.environment.root",
        "ty.environment.extra-paths",
      ].flatMap((path) => strings(`tool.${path}`)),
    ],
    dependencies: [
      ...strings("project.dependencies"),
      ...strings("tool.uv.dev-dependencies"),
      ...["project.optional-dependencies", "dependency-groups"].flatMap(values).flatMap(stringsOf),
      ...[at(toml, "tool.poetry"), ...values("tool.poetry.group")].flatMap((group) => keys(at(group, "dependencies"))),
      ...["tool.poetry.dev-dependencies", "packages", "dev-packages"].flatMap((path) => keys(at(toml, path))),
    ],
    plugins: ["project.entry-points", "tool.poetry.plugins"].flatMap(values).map(objectOf).flatMap(Object.values)
      .flatMap(stringsOf),
    scripts: ["project.scripts", "project.gui-scripts", "tool.poetry.scripts"].flatMap(values)
      .flatMap((script) => stringsOf(at(script, "reference") ?? at(script, "callable") ?? script)),
  };
}

/** What follows the `=` of an entry point such as `name = package.module:function`. */
const ENTRY_POINT = /[\w.-] ?= ?([\w.]+):\w/g;

/** setup.cfg, pytest.ini and tox.ini. */
function fromIni(text: string): Stated {
  const entries = [...text.replace(/^[ \t]*[#;].*/gm, "").matchAll(/^([\w-]+)[ \t]*[=:](.*(?:\s*\n[ \t]+.*)*)/gm)];
  const values = (wanted: string): string[] =>
    entries.filter(([, key]) => key === wanted).flatMap(([, , value]) => value.split("\n")).map((line) => line.trim())
      .filter((line) => line !== "");
  const afterEquals = (line: string): string => line.slice(line.indexOf("=") + 1).trim();
  return {
    isBuilt: /^\[options\]/m.test(text),
    name: /^\[metadata\]/m.test(text) ? values("name")[0] : undefined,
    renamed: values("package_dir").map((line) => [line.split("=")[0].trim(), afterEquals(line)]),
    roots: [...values("where"), ...values("pythonpath")].flatMap((line) => line.split(/\s+/)),
    dependencies: values("install_requires"),
    scripts: [...values("console_scripts"), ...values("gui_scripts")].map(afterEquals),
    plugins: [...text.matchAll(ENTRY_POINT)].map(([, module]) => module),
  };
}

/** The literals of a setup.py, which is never run. */
function fromSetup(text: string): Stated {
  const all = (pattern: RegExp, within: string = text): string[] => [...within.matchAll(pattern)].map(([, one]) => one);
  const [call] = all(/\bsetup\(([^]*)/g);
  if (call === undefined || !/\b(setuptools|distutils)\b/.test(text)) return {};
  return {
    isBuilt: true,
    name: all(/\bname\s*=\s*["']([\w.-]+)["']/g, call)[0] ?? "",
    renamed: [...all(/\bpackage_dir\s*=\s*\{([^}]*)/g).join().matchAll(/["']([\w.]*)["']\s*:\s*["']([^"'\n]+)/g)]
      .map(([, name, dir]) => [name, dir]),
    roots: all(/\bfind_\w*packages\(\s*(?:where\s*=)?\s*["']([^"'\n]+)/g),
    dependencies: all(/["']([\w.-]+)/g, all(/\binstall_requires\s*=\s*\[((?:[^[\]]|\[[^\]]*\])*)/g).join()),
    scripts: all(/["'][\w.-]+\s*=\s*([\w.]+):/g, all(/_scripts["']?\s*[:=]\s*\[([^\]]*)/g).join()),
    plugins: all(ENTRY_POINT, call),
  };
}

function read(path: string, configs: Configs): Stated | undefined {
  const name = nameOf(path);
  if (name === "pyproject.toml") return fromPyproject(readToml(path, configs));
  if (name === "Pipfile") return { dependencies: fromPyproject(readToml(path, configs)).dependencies };
  // To parse a whole lockfile would take far longer.
  if (/^(poetry|uv|pdm)\.lock$/.test(name)) {
    return { locked: [...configs.text(path).match(/(?<=^name = ")[\w.-]+/gm) ?? []] };
  }
  if (name === "pyrightconfig.json") return fromPyright(configs.get(path));
  if (/^\.?pytest\.toml$/.test(name)) return { roots: stringsOf(at(readToml(path, configs), "pytest.pythonpath")) };
  if (name === "setup.py") return fromSetup(configs.text(path));
  if (/^(setup\.cfg|\.?pytest\.ini|tox\.ini)$/.test(name)) return fromIni(configs.text(path));
  if (/requirements[^/]*(\/[^/]+)?\.(txt|in)$/.test(path)) return { dependencies: configs.text(path).split("\n") };
}

/** A manifest for each folder that has packaging files. `repoName` stands in for a name that the root's lacks. */
export function manifestsOf(paths: readonly string[], configs: Configs, repoName: string): Map<string, Manifest> {
  const manifests = new Map<string, Manifest>();
  const manifestAt = (folder: string): Manifest => manifests.getOrInsert(folder, { folder, ...structuredClone(BLANK) });
  const foldersAt = (folder: string, written: string[]): string[] =>
    written.flatMap((one) =>
      /[*?]/.test(one)
        ? [...new Set(paths.flatMap(ancestorsOf))].filter(globMatcher(folder, [one]))
        : joinPath(folder, one)
    );
  for (const path of paths) {
    const stated = read(path, configs);
    if (!stated) continue;
    const folder = parentOf(path.replace(/(?<=(^|\/)requirements)\/[^/]+$/, ""));
    const manifest = manifestAt(folder);
    const { name, isBuilt, roots = [], renamed = [], dependencies = [], scripts = [], plugins = [] } = stated;
    if (name) manifest.name = name;
    else if (name === "") manifest.name ??= folder === ROOT ? repoName : nameOf(folder);
    manifest.isBuilt ||= isBuilt;
    manifest.roots.push(...foldersAt(folder, roots));
    manifest.extraPaths.push(...foldersAt(folder, stated.extraPaths ?? []));
    for (const environment of stated.environments ?? []) {
      const own = foldersAt(folder, [stringOf(at(environment, "root")) ?? ".", ...fromPyright(environment).extraPaths]);
      manifestAt(own[0] ?? folder).extraPaths.push(...own);
    }
    for (const [name, written] of renamed) {
      const [dir, depth] = [joinPath(folder, written), name.split(".").length];
      if (name === "") manifest.roots.push(dir);
      else if (depth > 1 || name === nameOf(dir)) manifest.roots.push(ancestorsOf(dir)[depth - 1] ?? ROOT);
      else manifest.renamed.push([name, dir]);
    }
    manifest.dependencies = manifest.dependencies.concat(
      dependencies.flatMap(importNames),
      stated.locked?.map(plainImportName) ?? [],
    );
    const moduleOf = (entry: string): string => entry.split(":")[0].trim();
    manifest.scripts.push(...scripts.map(moduleOf));
    manifest.plugins.push(...plugins.map(moduleOf));
  }
  return manifests;
}
