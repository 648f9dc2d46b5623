import type { Callees, Callers, CodeSymbol, ExportFingerprint } from "../../protocol/symbols.ts";
import type {
  Carried,
  CodeErrors,
  CompilerOptions,
  Summary,
  SymbolReader,
  TypeChange,
  UnlinkedUse,
} from "../language.ts";
import type { SourceFile, Workspace } from "../workspace.ts";
import { calleesOf } from "./callees.ts";
import { callersOf } from "./callers/mod.ts";
import { virtualPath } from "./compiler/names.ts";
import { CompilerProcess } from "./compiler/process.ts";
import { LiveProgram } from "./compiler/program.ts";
import { scriptOf } from "./compiler/scripts.ts";
import { carriersOf } from "./syntax/carriers.ts";
import { fingerprintsOf } from "./syntax/fingerprints.ts";
import { importUsesOf } from "./syntax/imports.ts";
import { Parsed } from "./syntax/parsed.ts";
import { definitionOf } from "./definition.ts";
import { type TagUse, tagUsersIn } from "./tag_users.ts";
import type { Place } from "../../protocol/system.ts";
import { isPlainImport } from "./plain_imports.ts";

function summaryOf(parsed: Parsed): Summary {
  const { declarations, source } = parsed;
  return {
    symbols: declarations.map((declared) => parsed.symbol(declared)),
    exports: new Map(declarations.flatMap(({ name, exportNames }) => exportNames.map((as) => [as, name]))),
    imports: importUsesOf(parsed),
    defaultIsWhole: source.text.includes("exports") && /\bmodule\.exports\b|^[^\S\n]*exports\./m.test(source.text),
  };
}

/** Reads symbols with TypeScript's native compiler. */
export class CompilerReader implements SymbolReader {
  readonly dependsWithoutEdge = true;
  readonly isPlainImport = isPlainImport;
  /** A process of its own, so that an outline need not wait while a program is being built. */
  readonly #parser = new CompilerProcess();
  readonly #program = new LiveProgram();
  readonly #broken = new WeakSet<SourceFile>();
  /** Errors need the repo's own strictness, and are asked of other revisions too, so they leave the first program alone. */
  #checking?: LiveProgram;
  readonly #tagUsers = new WeakMap<Workspace, Promise<Map<string, TagUse[]>>>();

  warmUp(workspace: Workspace): Promise<void> {
    return this.#program.run(workspace, () => Promise.resolve());
  }

  async summarize(file: string, source: SourceFile, workspace: Workspace, isWanted: boolean): Promise<Summary> {
    const read = (parsed: Parsed): Summary => {
      if (parsed.hasSyntaxError) this.#broken.add(source);
      return summaryOf(parsed);
    };
    // The program's own tree saves a second parse, where it is of the text as saved.
    const built = this.#program.builtFor(workspace);
    const compiled = built && (isWanted || built.hasParsed(file))
      ? await this.#program.run(workspace, (compilation) => compilation.parsed(file))
      : undefined;
    return compiled?.source.text === source.text ? read(compiled) : await this.#parse(file, source, read);
  }

  fingerprints(file: string, source: SourceFile): Promise<ExportFingerprint[]> {
    return this.#parse(file, source, fingerprintsOf);
  }

  callers(symbol: CodeSymbol, workspace: Workspace): Promise<Callers> {
    return this.#program.run(
      workspace,
      (compilation) => callersOf(symbol, compilation).finally(() => setTimeout(() => compilation.words.index())),
    );
  }

  callees(symbol: CodeSymbol, workspace: Workspace): Promise<Callees> {
    return this.#program.run(workspace, (compilation) => calleesOf(symbol, compilation));
  }

  definition(file: string, position: number, workspace: Workspace): Promise<Place | undefined> {
    return this.#program.run(workspace, (compilation) => definitionOf(file, position, compilation));
  }

  hasSyntaxError(_file: string, source: SourceFile): Promise<boolean> {
    return Promise.resolve(this.#broken.has(source));
  }

  async errors(
    files: string[],
    workspace: Workspace,
    options: CompilerOptions,
    declaring: string[],
  ): Promise<CodeErrors> {
    const { errorsIn } = await import("./errors/mod.ts");
    return await errorsIn(files, workspace, options, declaring, (setup, query) => {
      this.#checking ??= new LiveProgram();
      return this.#checking.run(workspace, query, setup);
    });
  }

  carriers(file: string, source: SourceFile, change: TypeChange): Promise<Carried> {
    return this.#parse(file, source, (parsed) => carriersOf(parsed, change));
  }

  async usersWithoutEdge(file: string, workspace: Workspace): Promise<UnlinkedUse[]> {
    const uses = (await this.#tagUsers.getOrInsertComputed(workspace, tagUsersIn)).get(file) ?? [];
    return uses.map(({ file, name }) => ({ file, name }));
  }

  /** Parses a script on its own, which needs no program. The tree is only good while `read` runs. */
  #parse<Result>(file: string, source: SourceFile, read: (parsed: Parsed) => Result): Promise<Result> {
    return this.#parser.guard(async () => {
      const script = await scriptOf(file, source);
      await using lease = await this.#parser.api.createSourceFile(virtualPath("", file, script), script.code.text);
      return read(new Parsed(file, lease.sourceFile, script));
    });
  }
}
