import type { Callers, CodeSymbol, Site, SiteKind } from "../../../protocol/symbols.ts";
import { listed } from "../../../text/words.ts";
import type { UnlinkedUse } from "../../language.ts";
import { compareSites } from "../../sites.ts";
import { isStandard } from "../modules/modules.ts";
import { fullName, isExported } from "../syntax/file.ts";
import { KNOWN_PACKAGES } from "../types/known.ts";
import type { Declared, Source } from "../types/program.ts";
import { dereferenced } from "../types/types.ts";
import type { GoCode, Mention } from "./code.ts";
import { fitsArguments } from "./errors.ts";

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

  addMentions(): void {
    const { target, code } = this;
    const add = (mention: Mention, isSure: boolean, via?: string): void => {
      const kind = code.kindOf(mention);
      if (isSure || kind === "call") {
        this.findings.push({ file: mention.file, position: mention.position, kind, isSure, via });
      }
    };
    if (target.local) {
      for (const mention of code.mentionsIn(target.file)) {
        if (mention.meaning.declared.includes(target)) add(mention, true);
      }
      return;
    }
    const { byDeclaration, byInterface, unknown } = code.mentionsOf(target.name);
    for (const mention of byDeclaration.get(target) ?? []) add(mention, true);
    for (const [through, mentions] of target.kind === "method" ? byInterface : []) {
      const fit = code.dispatch.reaches(through, target);
      for (const mention of fit === "no" ? [] : mentions) {
        add(mention, fit === "yes", labelOf(mention.meaning.declared[0]));
      }
    }
    for (const mention of unknown) if (this.#mayMeanTarget(mention)) add(mention, false);
  }

  addUnnamedLiterals(): void {
    for (const { file, position, meaning } of this.code.unnamedLiteralsOf(this.target)) {
      this.findings.push({ file, position, kind: "new", isSure: true, via: meaning.declared[0]?.name });
    }
  }

  /** An interface's method is also used by each method that implements it. */
  addImplementations(): void {
    const { target, target: { file, name }, code } = this;
    const place = file.declared.indexOf(target);
    const owner = file.terms.findIndex((term) => term[0] === "interface" && term[1].includes(place));
    const whole = code.checker.meaning(file, owner).type;
    if (whole.kind !== "interface") return;
    for (const method of code.dispatch.implementationsOf(whole, name)) {
      this.findings.push({ file: method.file, position: method.position, kind: "reference", isSure: true });
    }
  }

  /** Whether a call that means no known declaration could be one of the target. */
  #mayMeanTarget(mention: Mention): boolean {
    const { target, code: { checker } } = this;
    const { file, meaning: { receiver, imported, type, mode, isMissing } } = mention;
    const signature = checker.core(checker.typeIn(target));
    if (mode === "builtin" || isMissing || (!isExported(target.name) && file.scope !== target.file.scope)) return false;
    // A package's name can be in doubt only through an import that leads nowhere.
    if (target.container === "") return !receiver && imported !== undefined && !imported.isOutside && !imported.scope;
    if (!receiver) return false;
    if (signature.kind === "func" && !fitsArguments(mention, signature, checker)) return false;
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
  const directive = text.matchAll(/^\/\/(export|go:linkname) (\S+)/gm).find(([, , named]) => named === name)?.[1];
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
  search.addMentions();
  if (target.kind === "requirement") search.addImplementations();
  if (target.kind === "type") search.addUnnamedLiterals();
  const findings = search.findings.sort((a, b) => a.position - b.position);
  await code.workspace.sources([...new Set(findings.map(({ file }) => file.path))]);
  const [sites, unresolved]: Site[][] = [[], []];
  for (const { file, position, kind, via, isSure } of findings) {
    const site = code.site(file, await code.linesOf(file.path), position, kind);
    (isSure ? sites : unresolved).push({ ...site, ...via && { via } });
  }
  const { text } = await code.workspace.source(target.file.path);
  const caveats = target.kind === "function" ? functionCaveats(target, text) : methodCaveats(target, search);
  return { symbol, sites: sites.sort(compareSites), unresolved: unresolved.sort(compareSites), caveats };
}

/** The files that call one of a file's methods through an interface of the repo, which no edge shows. */
export function usersThroughInterfaces(file: Source, code: GoCode): UnlinkedUse[] {
  return file.declared.filter(({ kind }) => kind === "method").flatMap((method) => {
    const reaching = [...code.mentionsOf(method.name).byInterface].filter(([through, [{ meaning }]]) =>
      !meaning.declared[0].file.isOutside && code.dispatch.reaches(through, method) === "yes"
    );
    const users = new Set(reaching.flatMap(([, mentions]) => mentions.map((mention) => mention.file)));
    users.delete(file);
    return [...users].map(({ path }) => ({ file: path, name: fullName(method) }));
  });
}
