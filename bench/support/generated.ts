import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { type BenchRepo, commitAll } from "./repos.ts";

/** One long chain, one giant cycle, one flat folder, or a workspace of 200 packages. */
export const SHAPES = ["chain", "cycle", "flat", "packages"] as const;
export type Shape = typeof SHAPES[number];

const PACKAGES = 200;
const FOLDER_SIZE = 25;

/** The path of a generated module. It exports a function called `step` and its number. */
export function modulePath(shape: Shape, modules: number, index: number): string {
  if (shape === "flat") return `src/m${index}.ts`;
  const perPackage = Math.ceil(modules / PACKAGES);
  if (shape === "packages") {
    return `packages/p${Math.floor(index / perPackage)}/src/${index % perPackage ? `m${index}` : "index"}.ts`;
  }
  return `src/area${Math.floor(index / FOLDER_SIZE ** 2)}/part${Math.floor(index / FOLDER_SIZE)}/m${index}.ts`;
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

function moduleText(shape: Shape, modules: number, index: number): string {
  const from = modulePath(shape, modules, index);
  const targets = [...new Set(importsOf(shape, modules, index))].filter((target) => target !== index);
  const imports = targets.map((target) => {
    const to = modulePath(shape, modules, target);
    const specifier = shape === "packages" && dirname(to) !== dirname(from)
      ? `@generated/${to.split("/")[1]}`
      : `./${posix.relative(dirname(from), to).replace(/\.ts$/, "")}`;
    return `import { step${target} } from "${specifier}";\n`;
  });
  return `${imports.join("")}
export interface Input${index} {
  values: number[];
}

function total({ values }: Input${index}): number {
  return values.reduce((sum, value) => sum + value, ${index});
}

export function step${index}(depth: number): number {
  if (depth <= 0) return total({ values: [depth] });
  return ${[...targets.map((target) => `step${target}(depth - 1)`), "1"].join(" + ")};
}
`;
}

/** The files of a repo with that many modules, by path. */
export function generateFiles(shape: Shape, modules: number): Record<string, string> {
  const files: Record<string, string> = {
    "package.json": JSON.stringify({ name: "generated", ...shape === "packages" && { workspaces: ["packages/*"] } }),
    "tsconfig.json": JSON.stringify({
      compilerOptions: { module: "esnext", moduleResolution: "bundler", strict: true },
    }),
  };
  for (let index = 0; index < modules; index++) {
    const path = modulePath(shape, modules, index);
    files[path] = moduleText(shape, modules, index);
    if (!path.endsWith("/src/index.ts")) continue;
    const name = path.split("/")[1];
    files[`packages/${name}/package.json`] = JSON.stringify({ name: `@generated/${name}`, main: "dist/index.js" });
    files[`packages/${name}/tsconfig.json`] = JSON.stringify({
      extends: "../../tsconfig.json",
      compilerOptions: { outDir: "dist" },
    });
  }
  return files;
}

/** Writes such a repo into a folder and commits it. */
export async function generateRepo(shape: Shape, modules: number, into: string): Promise<BenchRepo> {
  const name = `${shape}-${modules}`;
  for (const [path, text] of Object.entries(generateFiles(shape, modules))) {
    mkdirSync(dirname(join(into, name, path)), { recursive: true });
    writeFileSync(join(into, name, path), text);
  }
  await commitAll(join(into, name));
  return { name, root: join(into, name) };
}
