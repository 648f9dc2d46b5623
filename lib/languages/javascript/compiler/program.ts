import {
  JsxEmit,
  ModuleDetectionKind,
  ModuleKind,
  ModuleResolutionKind,
  type ModuleResolver,
  type Program,
  type RawCompilerOptions,
  ScriptTarget,
  type Snapshot,
  type SyntheticProjectId,
} from "tsnative/async";
import { createFileSystemLayer, createFileSystemWithLib } from "tsnative/fs";
import type { RequestFileSystem, RequestSymlink } from "tsnative/proto";
import { Serial } from "../../../async/serial.ts";
import type { Workspace } from "../../workspace.ts";
import { Compilation } from "./compilation.ts";
import { type Inputs, inputsOf } from "./inputs.ts";
import { CompilerProcess } from "./process.ts";

/** One set of options serves every package: they bear on errors and output far more than on what a name means. */
const OPTIONS: RawCompilerOptions = {
  allowJs: true,
  allowImportingTsExtensions: true,
  jsx: JsxEmit.Preserve,
  module: ModuleKind.Preserve,
  moduleResolution: ModuleResolutionKind.Bundler,
  // Otherwise unrelated scripts that declare the same name would share one symbol.
  moduleDetection: ModuleDetectionKind.Force,
  noEmit: true,
  target: ScriptTarget.ESNext,
};

/** A program without a file gets no library. */
const EMPTY_FILE = "/empty.ts";

/** Syntax trees are kept between queries up to about this size. */
const MOST_DECODED_BYTES = 150_000_000;
/** Where each step of a walk needs more than that, it would otherwise fetch them all again for every step. */
const LEAST_KEPT_MS = 30_000;

/** Narrows a program to some files and what they import, and adds to its options. */
export interface Setup {
  roots: string[];
  options: RawCompilerOptions;
}

export interface Built {
  inputs: Inputs;
  /** Changes when the program must be set up again, rather than have some texts replaced. */
  shape: string;
  resolver: ModuleResolver;
  snapshot: Snapshot;
  program: Program<SyntheticProjectId>;
}

export type Query<Result> = (compilation: Compilation, built: Built) => Promise<Result>;

/** One program over every script of the repo, with the graph's resolutions, kept in step with the work tree. */
export class LiveProgram {
  #built?: Built;
  #compilation?: Compilation;
  #shadowed = new Set<string>();
  /** Of the earlier compilations, whose trees the client still holds. */
  #decodedBytes = 0;
  #clearedAt = performance.now();
  readonly #running = new Set<Promise<unknown>>();
  readonly #turns = new Serial();
  readonly #compiler = new CompilerProcess();

  /** Its compilation, if it has one for this version of the repo. */
  builtFor(workspace: Workspace): Compilation | undefined {
    return this.#compilation?.workspace === workspace ? this.#compilation : undefined;
  }

  /** Runs a query on one version of the repo. The compiler holds one at a time, so queries on another wait. */
  run<Result>(workspace: Workspace, query: Query<Result>, setup?: Setup): Promise<Result> {
    return this.#compiler.guard(async () => {
      const { answer } = await this.#turns.run(async () => {
        const answer = query(...await this.#compilationOf(workspace, setup));
        this.#running.add(answer);
        return { answer };
      });
      return await answer.finally(() => this.#running.delete(answer));
    });
  }

  async #compilationOf(workspace: Workspace, setup?: Setup): Promise<[Compilation, Built]> {
    const last = this.#compilation;
    const decodedBytes = (): number => this.#decodedBytes + (last?.decodedBytes ?? 0);
    const isFull = decodedBytes() > MOST_DECODED_BYTES && performance.now() - this.#clearedAt > LEAST_KEPT_MS;
    if (last?.workspace === workspace && !setup && !isFull && this.#built) return [last, this.#built];
    await Promise.allSettled(this.#running);
    this.#decodedBytes = decodedBytes();
    if (isFull) {
      this.#compiler.api.clearSourceFileCache();
      this.#decodedBytes = 0;
      this.#clearedAt = performance.now();
    }
    return await this.#compile(workspace, setup);
  }

  async #compile(workspace: Workspace, setup?: Setup): Promise<[Compilation, Built]> {
    const build = async (): Promise<Built> =>
      await this.#build(await inputsOf(workspace, this.#shadowed, setup?.roots), setup?.options);
    this.#compilation = undefined;
    if (!this.#built) this.#parseLibrary(setup?.options);
    let built = await build();
    const clashes = await clashesIn(built);
    if (!clashes.isSubsetOf(this.#shadowed)) {
      this.#shadowed = this.#shadowed.union(clashes);
      built = await build();
    }
    this.#compilation = new Compilation(workspace, built.program, built.inputs);
    return [this.#compilation, built];
  }

  /** Has the compiler parse its own library while the repo is being read. The snapshot stays, and programs share its trees. */
  #parseLibrary(options?: RawCompilerOptions): void {
    this.#compiler.api.createSnapshot({
      fileSystem: createFileSystemWithLib([[EMPTY_FILE, ""]]),
      createPrograms: [{ rootFiles: [EMPTY_FILE], compilerOptions: { ...OPTIONS, ...options } }],
    }).catch(() => {/* The program meets the same fault. */});
  }

  async #build(inputs: Inputs, options?: RawCompilerOptions): Promise<Built> {
    const { texts, resolutions: entries, mounts } = inputs;
    const [old, rootFiles] = [this.#built, [...texts.keys()]];
    const shape = JSON.stringify([rootFiles, entries, mounts, options]);
    const keepsShape = old?.shape === shape;
    const resolver = keepsShape
      ? old.resolver
      : await this.#compiler.api.createModuleResolver(OPTIONS, { moduleResolutions: { fallback: "resolve", entries } });
    const typeRoots = mounts.map((mount) => `${mount}/@types`);
    const compilerOptions = options ? { ...OPTIONS, ...options, typeRoots } : OPTIONS;
    const setup = { rootFiles, compilerOptions, options: { moduleResolver: resolver } };
    const symlinks = Object.fromEntries(mounts.map((target) => [target, { target, host: true }]));
    const snapshot: Snapshot = old
      ? await old.snapshot.update({
        fileSystem: createFileSystemLayer([...texts].filter(([path, text]) => old.inputs.texts.get(path) !== text), {
          removedPaths: [...old.inputs.texts.keys()].filter((path) => !texts.has(path)),
          symlinks: keepsShape ? undefined : symlinks,
        }),
        reconfigurePrograms: keepsShape ? undefined : [{ id: old.program.id, ...setup }],
        ensurePrograms: true,
      })
      : await this.#compiler.api.createSnapshot({
        fileSystem: fileSystemOf(texts, symlinks),
        createPrograms: [setup],
      });
    const program = old ? snapshot.getProgram(old.program.id) : snapshot.operation.createdPrograms?.[0];
    if (!program) throw new Error("Cannot compile the repo: the compiler made no program");
    this.#built = { inputs, shape, resolver, snapshot, program };
    await old?.snapshot.dispose();
    if (!keepsShape) await old?.resolver.dispose();
    return this.#built;
  }
}

/** Where the explorer is installed in the repo, the compiler's library lies in a mount, and its own would hide that one. */
function fileSystemOf(texts: Inputs["texts"], mounts: Record<string, RequestSymlink>): RequestFileSystem {
  const { symlinks = {}, ...rest } = createFileSystemWithLib([...texts], { symlinks: mounts });
  const isNested = (path: string): boolean => Object.keys(mounts).some((mount) => path.startsWith(`${mount}/`));
  return { ...rest, symlinks: Object.fromEntries(Object.entries(symlinks).filter(([path]) => !isNested(path))) };
}

/** The specifiers that the graph resolves and that a `declare module` also names. */
async function clashesIn({ program, inputs }: Built): Promise<Set<string>> {
  const ambient = await program.getProject().checker.getAmbientModules();
  const names = new Set(ambient.map(({ name }) => name.slice(1, -1)));
  return new Set(inputs.resolutions.map(({ moduleName }) => moduleName).filter((name) => names.has(name)));
}
