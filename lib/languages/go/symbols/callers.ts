import type { Callers, CodeSymbol, Site, SiteKind } from "../../../protocol/symbols.ts";
import { listed } from "../../../text/words.ts";
import { compareSites } from "../../sites.ts";
import { isStandard } from "../modules/modules.ts";
import { isExported } from "../syntax/file.ts";
import { KNOWN_PACKAGES } from "../types/known.ts";
import type { Declared, Source } from "../types/program.ts";
import { dereferenced } from "../types/types.ts";
import type { GoCode, Mention } from "./code.ts";
import { fitsArguments } from "./errors.ts";
import { fullName } from "./outline.ts";

interface Finding {
  file: Source;
  position: number;
  kind: SiteKind;
  isSure: boolean;
  via?: string;
}

/** `Store.Save`, or `io.Writer.Write` for an interface outside the repo. */
function labelOf(requirement: Declared): string {
  const { isOutside, syntax } = requirement.file;
  const name = requirement.container ? fullName(requirement) : `interface{…}.${requirement.name}`;
  return isOutside && syntax.package !== "builtin" ? `${syntax.package}.${name}` : name;
}

/** The interfaces of the standard library that call a method, which its own code may then do too. */
function standardInterfacesOf(method: Declared, { program, checker, dispatch }: GoCode): string[] {
  const paths = Object.keys(KNOWN_PACKAGES).filter((path) => KNOWN_PACKAGES[path].includes(` ${method.name}(`));
  return paths.flatMap((path) => program.outside(path)?.files[0].declared ?? []).flatMap((requirement) => {
    const { kind, name, container = "", file } = requirement;
    if (kind !== "requirement" || name !== method.name) return [];
    const whole = checker.typeIn(file.scope.find(container, file)[0]);
    const isReached = whole.kind === "interface" && dispatch.reaches(whole, method) !== "no";
    return isReached ? labelOf(requirement).slice(0, -name.length - 1) : [];
  });
}

/** Collects the uses of one declaration. */
class Search {
  readonly findings: Finding[] = [];
  /** Types outside the repo that a method of this name is called on. One that is an interface could hold the target. */
  readonly outsideTypes = new Set<string>();
  readonly standardInterfaces: string[];

  constructor(private readonly target: Declared, private readonly code: GoCode) {
    this.standardInterfaces = target.kind === "method" ? standardInterfacesOf(target, code) : [];
  }

  consider(mention: Mention): void {
    const { target, code } = this;
    const { file, use: [, position], meaning } = mention;
    const place = { file, position, kind: code.kindOf(mention) };
    if (meaning.declared.includes(target)) return void this.findings.push({ ...place, isSure: true });
    const through = target.kind === "method" ? code.dispatch.interfaceOf(meaning) : undefined;
    const fit = through && code.dispatch.reaches(through, target);
    if (fit === "yes" || (fit === "perhaps" && place.kind === "call")) {
      this.findings.push({ ...place, isSure: fit === "yes", via: labelOf(meaning.declared[0]) });
    } else if (place.kind === "call" && meaning.declared.length === 0 && this.#mayMeanTarget(mention)) {
      this.findings.push({ ...place, isSure: false });
    }
  }

  addUnnamedLiterals(): void {
    for (const { file, use: [, position], meaning } of this.code.unnamedLiteralsOf(this.target)) {
      this.findings.push({ file, position, kind: "new", isSure: true, via: meaning.declared[0]?.name });
    }
  }

  /** An interface's method is also used by each method that implements it. */
  addImplementations(): void {
    const { target, target: { file, name }, code } = this;
    const place = file.declared.indexOf(target);
    const owner = file.syntax.terms.findIndex((term) => term[0] === "interface" && term[1].includes(place));
    const whole = code.checker.meaning(file, owner).type;
    if (whole.kind !== "interface") return;
    for (const method of code.methodsNamed(name).filter((one) => code.dispatch.reaches(whole, one) === "yes")) {
      this.findings.push({ file: method.file, position: method.position, kind: "reference", isSure: true });
    }
  }

  /** Whether a call that means no known declaration could be one of the target. */
  #mayMeanTarget(
    { file, use: [, , , around = 0], meaning: { receiver, imported, type, mode, isMissing } }: Mention,
  ): boolean {
    const { target, code } = this;
    const [call, signature] = [file.syntax.terms[around], code.checker.core(code.checker.typeIn(target))];
    if (mode === "builtin" || isMissing || (!isExported(target.name) && file.scope !== target.file.scope)) return false;
    // A package's name can be in doubt only through an import that leads nowhere.
    if (target.container === "") return !receiver && imported !== undefined && !imported.isOutside && !imported.scope;
    if (!receiver) return false;
    if (call[0] === "call" && signature.kind === "func" && !fitsArguments(call, signature, file, code)) return false;
    if (type.kind !== "outside") return true;
    // What an outside package made can hold one of the repo's types only as an interface.
    const holder = dereferenced(receiver);
    if (target.kind !== "method" || (holder !== receiver && holder.kind === "outside")) return false;
    if (holder.kind === "outside" && holder.name) {
      if (!isStandard(holder.path)) this.outsideTypes.add(`${holder.path}.${holder.name}`);
      return false;
    }
    return !isStandard(type.path) || this.standardInterfaces.length > 0;
  }
}

/** Says when a function is called by something other than Go code. `text` is that of its file. */
function functionCaveats({ name }: Declared, text: string): string[] {
  if (name === "init") return ["Go calls it when its package is loaded."];
  const directive = new RegExp(String.raw`^//(export|go:linkname) ${RegExp.escape(name)}(\s|$)`, "m").exec(text)?.[1];
  return directive ? [`It has a //${directive} line, so code that is not read may call it.`] : [];
}

function methodCaveats(target: Declared, { standardInterfaces, outsideTypes, findings }: Search): string[] {
  const caveats = [
    ...standardInterfaces.length > 0
      ? [`It implements ${listed(standardInterfaces)}, through which code outside the repo may call it.`]
      : [],
    ...outsideTypes.size > 0
      ? [`Not listed: calls of that name on ${listed(outsideTypes)}, which reach it if that is an interface of it.`]
      : [],
  ];
  const isUncalled = target.kind === "method" && isExported(target.name) && findings.length + caveats.length === 0;
  return isUncalled ? ["Code outside the repo may call it through an interface, a template or reflection."] : caveats;
}

/** Every use of a symbol in the repo. A call through an interface counts for each type that implements all of it. */
export async function callersOf(symbol: CodeSymbol, code: GoCode): Promise<Callers> {
  const target = code.declarationOf(symbol);
  const search = new Search(target, code);
  for (const mention of target.local ? code.mentionsIn(target.file) : code.mentionsOf(target.name)) {
    search.consider(mention);
  }
  if (target.kind === "requirement") search.addImplementations();
  if (target.kind === "type") search.addUnnamedLiterals();
  const { findings } = search;
  await code.workspace.sources([...new Set(findings.map(({ file }) => file.path))]);
  const sites = async (sure: boolean): Promise<Site[]> =>
    (await Promise.all(
      findings.filter(({ isSure }) => isSure === sure)
        .map(async ({ file, position, kind, via }) => ({
          ...code.site(file, await code.linesOf(file.path), position, kind),
          ...via && { via },
        })),
    )).sort(compareSites);
  const { text } = await code.workspace.source(target.file.path);
  const caveats = target.kind === "function" ? functionCaveats(target, text) : methodCaveats(target, search);
  return { symbol, sites: await sites(true), unresolved: await sites(false), caveats };
}

/** The files that call one of a file's methods through an interface of the repo, which no edge shows. */
export function usersThroughInterfaces(file: Source, code: GoCode): { file: string; name: string }[] {
  return file.declared.filter(({ kind }) => kind === "method").flatMap((method) => {
    const users = code.mentionsOf(method.name).filter(({ meaning, file: user }) => {
      const through = user === file || meaning.declared[0]?.file.isOutside
        ? undefined
        : code.dispatch.interfaceOf(meaning);
      return through && code.dispatch.reaches(through, method) === "yes";
    });
    return [...new Set(users.map((user) => user.file.path))].map((path) => ({ file: path, name: fullName(method) }));
  });
}
