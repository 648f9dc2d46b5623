import { mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join, posix } from "node:path";
import { type BenchRepo, commitAll } from "./repos.ts";

/** One long chain, one giant cycle, one flat folder, or a workspace of 200 packages. */
export const SHAPES = ["chain", "cycle", "flat", "packages"] as const;
export type Shape = typeof SHAPES[number];

const PACKAGES = 200;
const FOLDER_SIZE = 25;
/** One module in this many is called by a route. */
const MODULES_PER_ROUTE = 100;

/** A module as another one imports it. */
interface Target {
  index: number;
  path: string;
}

/** How a language spells a repo. Module 7 has a function `step7`, and a class `Input7` with a method `total`; in Go with capitals. */
interface Dialect {
  /** The path of a package's module. Its first module is the one that other packages import. */
  inPackage(name: string, index: number, isFirst: boolean): string;
  extension: string;
  manifests(packages: string[]): Record<string, string>;
  module(self: Target, targets: Target[]): string;
  route(path: string, target: Target): string;
}

function sumOf(calls: string[]): string {
  return [...calls.map((callee) => `${callee}(depth - 1)`), "1"].join(" + ");
}

function typescriptImport(from: string, { index, path }: Target): string {
  const specifier = path.startsWith("packages/") && dirname(path) !== dirname(from)
    ? `@generated/${path.split("/")[1]}`
    : `./${posix.relative(dirname(from), path).replace(/\.ts$/, "")}`;
  return `import { step${index} } from "${specifier}";\n`;
}

function pythonImport({ index, path }: Target): string {
  return `from ${path.replace(/^.*src\/|(\/__init__)?\.py$/g, "").replaceAll("/", ".")} import step${index}\n`;
}

function goFile(path: string, targets: Target[], imports: string[], body: (callees: string[]) => string): string {
  const folders = new Set(targets.map((target) => dirname(target.path)).filter((folder) => folder !== dirname(path)));
  const paths = [...imports, ...folders.values().map((folder) => `example.com/generated/${folder}`)];
  const callees = targets.map(({ index, path }) =>
    `${folders.has(dirname(path)) ? `${basename(dirname(path))}.` : ""}Step${index}`
  );
  return `package ${basename(dirname(path))}\n\n${paths.map((one) => `import "${one}"\n`).join("")}${body(callees)}`;
}

const DIALECTS = {
  typescript: {
    extension: "ts",
    inPackage: (name, index, isFirst) => `packages/${name}/src/${isFirst ? "index" : `m${index}`}.ts`,
    manifests: (packages) =>
      Object.fromEntries([
        ["package.json", { name: "generated", workspaces: ["packages/*"], dependencies: { express: "5" } }],
        ["tsconfig.json", { compilerOptions: { module: "esnext", moduleResolution: "bundler", strict: true } }],
        ...packages.flatMap((name) => [
          [`packages/${name}/package.json`, { name: `@generated/${name}`, main: "dist/index.js" }],
          [`packages/${name}/tsconfig.json`, { extends: "../../tsconfig.json", compilerOptions: { outDir: "dist" } }],
        ]),
      ].map(([path, value]) => [path, JSON.stringify(value)])),
    module: ({ index, path }, targets) =>
      `${targets.map((target) => typescriptImport(path, target)).join("")}
export class Input${index} {
  constructor(readonly values: number[]) {}

  total(): number {
    return this.values.reduce((sum, value) => sum + value, ${index});
  }
}

export function step${index}(depth: number): number {
  if (depth <= 0) return new Input${index}([depth]).total();
  return ${sumOf(targets.map((target) => `step${target.index}`))};
}
`,
    route: (path, target) =>
      `import express from "express";\n${typescriptImport(path, target)}
express().get("/steps/${target.index}", (_, response) => response.json(step${target.index}(1))).listen(80);
`,
  },
  python: {
    extension: "py",
    inPackage: (name, index, isFirst) => `packages/${name}/src/${name}/${isFirst ? "__init__" : `m${index}`}.py`,
    manifests: (packages) =>
      Object.fromEntries(
        [["", "generated"], ...packages.map((name) => [`packages/${name}/`, name])]
          .map(([folder, name]) => [`${folder}pyproject.toml`, `[project]\nname = "${name}"\n`]),
      ),
    module: ({ index }, targets) =>
      `${targets.map(pythonImport).join("")}
class Input${index}:
    def __init__(self, values: list[int]):
        self.values = values

    def total(self) -> int:
        return sum(self.values) + ${index}

def step${index}(depth: int) -> int:
    if depth <= 0:
        return Input${index}([depth]).total()
    return ${sumOf(targets.map((target) => `step${target.index}`))}
`,
    route: (_, target) =>
      `from fastapi import FastAPI\n${pythonImport(target)}
app = FastAPI()

@app.get("/steps/${target.index}")
def serve():
    return step${target.index}(1)
`,
  },
  go: {
    extension: "go",
    inPackage: (name, index) => `packages/${name}/m${index}.go`,
    manifests: (packages) =>
      Object.fromEntries(
        ["", ...packages.map((name) => `packages/${name}`)]
          .map((folder) => [posix.join(folder, "go.mod"), `module ${posix.join("example.com/generated", folder)}\n`]),
      ),
    module: ({ index, path }, targets) =>
      goFile(path, targets, [], (callees) => `
type Input${index} struct{ values []int }

func (input Input${index}) Total() int { return len(input.values) + ${index} }

func Step${index}(depth int) int {
	if depth <= 0 {
		return Input${index}{[]int{depth}}.Total()
	}
	return ${sumOf(callees)}
}
`),
    route: (path, target) =>
      goFile(path, [target], ["net/http"], ([callee]) => `
func init() {
	http.HandleFunc("GET /steps/${target.index}", func(http.ResponseWriter, *http.Request) { ${callee}(1) })
}
`),
  },
} satisfies Record<string, Dialect>;

export type LanguageName = keyof typeof DIALECTS;

export function modulePath(
  shape: Shape,
  modules: number,
  index: number,
  language: LanguageName = "typescript",
): string {
  const { inPackage, extension }: Dialect = DIALECTS[language];
  const perPackage = Math.ceil(modules / PACKAGES);
  if (shape === "packages") return inPackage(`p${Math.floor(index / perPackage)}`, index, index % perPackage === 0);
  const folders = shape === "flat"
    ? ""
    : `area${Math.floor(index / FOLDER_SIZE ** 2)}/part${Math.floor(index / FOLDER_SIZE)}/`;
  return `src/${folders}m${index}.${extension}`;
}

/** The modules that one imports. Except in the cycle, they all come later. */
function importsOf(shape: Shape, modules: number, index: number): number[] {
  if (shape === "cycle") return [(index + 1) % modules, (index * 7 + 3) % modules];
  const perPackage = Math.ceil(modules / PACKAGES);
  const nextPackage = (Math.floor(index / perPackage) + 1 + index % 5) * perPackage;
  const wanted = {
    chain: [index + 1],
    flat: [index + 1, index * 2 + 2, index * 3 + 5],
    packages: [index + 1, nextPackage],
  };
  return wanted[shape].filter((target) => target < modules);
}

/** The files of a repo with that many modules, by path. */
export function generateFiles(
  shape: Shape,
  modules: number,
  language: LanguageName = "typescript",
): Record<string, string> {
  const at = (index: number): Target => ({ index, path: modulePath(shape, modules, index, language) });
  const all = Array.from({ length: modules }, (_, index) => at(index));
  const packages = shape === "packages" ? [...new Set(all.map(({ path }) => path.split("/")[1]))] : [];
  const files: Record<string, string> = DIALECTS[language].manifests(packages);
  for (const self of all) {
    const targets = [...new Set(importsOf(shape, modules, self.index))].filter((target) => target !== self.index);
    files[self.path] = DIALECTS[language].module(self, targets.map(at));
  }
  return files;
}

/** Writes such a repo into a folder, with routes from `GET /steps/0` on, and commits it. */
export async function generateRepo(
  shape: Shape,
  modules: number,
  into: string,
  language: LanguageName = "typescript",
): Promise<BenchRepo> {
  const [name, files] = [`${shape}-${modules}`, generateFiles(shape, modules, language)];
  for (let index = 0; index < modules; index += MODULES_PER_ROUTE) {
    const path = `routes/r${index}.${DIALECTS[language].extension}`;
    files[path] = DIALECTS[language].route(path, { index, path: modulePath(shape, modules, index, language) });
  }
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(into, name, path)), { recursive: true });
    writeFileSync(join(into, name, path), text);
  }
  await commitAll(join(into, name));
  return { name, root: join(into, name) };
}
