import type { Site, SiteKind } from "../../../protocol/symbols.ts";
import type { Binding, Node, PythonFile, Scope } from "../syntax/file.ts";
import { isProperty, takesClass } from "../syntax/symbols.ts";
import { argumentsOf, dottedName, expressionOf, lastName, stringValue } from "../syntax/nodes.ts";
import { fixtureFor, fixtureName } from "../types/fixtures.ts";
import type { Member } from "../types/members.ts";
import { instanceBehind } from "../types/receivers.ts";
import { isBinding, type Meaning } from "../types/names.ts";
import type { Program } from "../types/program.ts";
import { concrete } from "../types/generics.ts";
import { hasUnknown, type Value } from "../types/values.ts";
import { computedGlobalsIn, computedMembersIn, getattrsIn } from "./computed_names.ts";
import { isCalled, isCalledName, siteAt } from "./sites.ts";
import { followValue, holderOfClass, type Lead } from "./value_flow.ts";

/** Whether a use is one of the symbol. With `via`, it names something else that may stand for the symbol. */
type Verdict = { via?: string } | "unknown" | undefined;

const COMPUTED_GETATTR = /\bgetattr\([^,\n]*,\s*[^\s"']/;
const CONSTRUCTOR = /^__(init|new|post_init)__$/;

function isUnknown(meaning: Meaning): boolean {
  return !isBinding(meaning) && hasUnknown(meaning);
}

/** Whether the unknown value that a name is taken from may be a module. */
function mayBeOfModule(use: Node, { text }: PythonFile, { names }: Program): boolean {
  if (!use.scope || expressionOf(use) === use || /\b(import_module|__import__|sys\.modules)\b/.test(text)) return true;
  const [head = ""] = dottedName(expressionOf(use))?.split(".") ?? [];
  const bindings = names.ownerOf(head, use.scope).bindings.get(head) ?? [];
  return bindings.some((one) => one.kind === "import" && names.follow(one, head).some(isUnknown));
}

/** A search keeps no node, since that would keep its whole tree. */
function keyOf({ path }: PythonFile, { start }: Node): string {
  return `${path} ${start}`;
}

/** Finds the uses of one symbol: by its name first, and then by each name that it is imported or stored under. */
export class Search {
  readonly sites = new Map<string, Site>();
  /** Calls that may or may not be of the symbol. One that is not direct can be only if the symbol is passed around. */
  readonly unknown = new Map<string, { site: Site; isDirect: boolean }>();
  /** The files with a syntax error that were searched. */
  readonly broken = new Set<string>();
  readonly #name: string;
  /** The class that the symbol is a member of. */
  readonly #owner?: Scope;
  /** The class that the symbol is, or is a constructor of. */
  readonly #constructed?: Scope;
  /** What runs when the symbol is called. Empty for a variable or a property. */
  readonly #bodies: Set<Scope>;
  /** The name by which tests ask for it, if it is a pytest fixture. */
  readonly #fixture?: string;
  readonly #leads = new Map<string, Lead>();
  /** The names that imports give it. */
  readonly #ownNames: Set<string>;

  constructor(private readonly targets: Binding[], private readonly program: Program) {
    const [first] = targets;
    const { name, scope } = first;
    this.#name = name;
    this.#ownNames = new Set([name]);
    this.#owner = scope.kind === "class" ? scope : undefined;
    this.#constructed = first.kind === "class" ? first.body : CONSTRUCTOR.test(name) ? this.#owner : undefined;
    this.#fixture = first.kind === "function" ? fixtureName(first.body) : undefined;
    this.#bodies = new Set(targets.flatMap((one) => {
      const body = one.kind === "variable" && one.origin?.node.type === "lambda" ? one.origin.node.scope : undefined;
      return one.kind === "class" || (one.kind === "function" && !isProperty(one.body)) ? [one.body] : body ?? [];
    }));
  }

  run(): this {
    const { program } = this;
    const { kind, file: home } = this.targets[0].scope;
    this.#add({ name: this.#name, path: kind === "function" ? home.path : undefined });
    if (this.#fixture) this.#add({ name: this.#fixture });
    if (this.#constructed) this.#addConstructions(this.#constructed);
    for (const { name, path } of this.#leads.values()) {
      for (const file of program.scan(path ? [path] : this.#pathsWith(name), home)) this.#searchFile(file, name);
    }
    if (this.#owner) this.#findComputedMembers(this.#owner);
    for (const call of kind === "module" ? computedGlobalsIn(home, this.#name) : []) {
      this.#doubt(home, call, "call", "globals");
    }
    return this;
  }

  #pathsWith(name: string): string[] {
    const isMethod = name === this.#name && this.targets[0].symbol?.kind === "method" && !this.#fixture;
    return this.#owner && isMethod ? this.program.dispatch.pathsUsing(this.#owner, name) : this.program.pathsWith(name);
  }

  #found(file: PythonFile, node: Node, kind: SiteKind, via?: string): void {
    this.sites.set(keyOf(file, node), siteAt(file, node, kind, via));
  }

  #doubt(file: PythonFile, node: Node, kind: SiteKind, via?: string): void {
    const isGlobal = this.targets[0].scope.kind === "module";
    const isDirect = !!this.#owner || node.type === "call" || (isGlobal && mayBeOfModule(node, file, this.program));
    this.unknown.set(keyOf(file, node), { site: siteAt(file, node, kind, via), isDirect });
  }

  /** A name that is looked for in every file need not be looked for in one. */
  #add(lead: Lead): void {
    if (!this.#leads.has(`${lead.name} `)) this.#leads.getOrInsert(`${lead.name} ${lead.path ?? ""}`, lead);
  }

  /** A class is also constructed by the methods that it has, as `cls()` and `type(self)()`. */
  #addConstructions(scope: Scope): void {
    const { program } = this;
    const family = this.#owner === scope ? program.families.of(scope) : [];
    for (const { binding } of family) if (binding) this.#add({ name: binding.name });
    for (const one of [...family, ...program.classes.ancestryOf(scope).order]) {
      if (one.file === program.stubs) continue;
      const receivers = [...one.bindings.values()].flat().flatMap((method) =>
        method.kind === "function" && takesClass(method.body) ? method.body.parameters[0]?.name ?? [] : []
      );
      for (const name of [...receivers, "__class__", "type"]) this.#add({ name, path: one.file.path });
    }
  }

  #searchFile(file: PythonFile, name: string): void {
    const isOwnName = this.#ownNames.has(name);
    if (file.errorLine) this.broken.add(file.path);
    for (const binding of file.renamed.get(name) ?? []) {
      const isTarget = this.program.names.follow(binding, name).some((one) => isUnknown(one) || this.#isTarget(one));
      if (isTarget) this.#ownNames.add(binding.name);
      if (isTarget || !isOwnName) this.#add({ name: binding.name });
    }
    for (const use of file.uses.get(name) ?? []) this.#judge(file, use, isOwnName ? this.#verdictOn(use) : undefined);
    if (name === this.#fixture) this.#findRequests(file);
    for (const [call, key] of name === this.#name ? getattrsIn(file) : []) {
      if (stringValue(key, file.text) !== name) continue;
      const verdict = this.#verdictOnMember(argumentsOf(call)[0], name);
      if (verdict === "unknown") this.#doubt(file, key, "call");
      else if (verdict) this.#found(file, key, isCalled(call) ? "call" : "reference", "getattr");
      if (verdict) this.#follow(file, call, "getattr");
    }
  }

  /** A test asks for a pytest fixture by giving a parameter its name. */
  #findRequests(file: PythonFile): void {
    for (const { kind, name, scope, node } of file.bindings) {
      const fixture = kind === "parameter" && name === this.#fixture
        ? fixtureFor(name, scope, this.program)
        : undefined;
      if (fixture && this.#isTarget(fixture)) this.#found(file, node, "reference");
    }
  }

  #judge(file: PythonFile, use: Node, verdict: Verdict): void {
    const isClass = this.targets[0].kind === "class";
    const isGetter = this.targets[0].kind === "function" && this.#bodies.size === 0;
    const kind: SiteKind = !isCalledName(use, isClass) || isGetter ? "reference" : isClass ? "new" : "call";
    if (verdict === "unknown") {
      // A field or a property is read and not called, so any use of the name may be one of it.
      if (kind !== "reference" || this.#bodies.size === 0) this.#doubt(file, use, kind);
      return;
    }
    const isAccessor = /^(setter|getter|deleter)$/.test(use.parent?.children[1]?.name ?? "") &&
      use.parent?.parent?.type === "decorator";
    const isDeclaration = this.targets[0].node === use;
    if (verdict && !isAccessor && !isDeclaration) this.#found(file, use, kind, verdict.via);
    const holder = verdict && isClass ? holderOfClass(use, file) : undefined;
    if (holder) this.#add(holder);
    if (verdict ? kind === "reference" : this.#leads.size > 1) this.#follow(file, expressionOf(use), use.name);
  }

  #follow(file: PythonFile, start: Node, via: string): void {
    if (this.#bodies.size === 0) return;
    const { possibleTypeOf } = this.program.dispatch;
    const { callee, leads } = followValue(start, file, possibleTypeOf, (value) => this.#isValue(value));
    leads.forEach((lead) => this.#add(lead));
    if (!callee) return;
    const node = lastName(callee) ?? callee;
    const isNew = possibleTypeOf(callee).some((value) => value.kind === "class" && this.#isValue(value));
    if (via === "getattr" && callee === start) return;
    const otherName = via === this.#owner?.binding?.name ? undefined : via;
    this.#found(file, node, isNew ? "new" : "call", otherName);
  }

  #isTarget(meaning: Meaning): boolean {
    return isBinding(meaning) && meaning.symbol === this.targets[0].symbol;
  }

  /** Whether to call a value is to call the symbol. */
  #isValue(value: Value): boolean {
    const { classes, members } = this.program;
    if (value.kind === "function") {
      if (this.#bodies.has(value.body)) return true;
      const [receiver] = value.receiver && value.body.binding?.name === this.#name ? concrete([value.receiver]) : [];
      return !!receiver && !!this.#owner &&
        !!this.program.dispatch.via({ receiver, meanings: [], type: () => [] }, this.#owner, this.#name);
    }
    if (value.kind !== "class") return false;
    const made = concrete([value]).flatMap((one) => instanceBehind(one)?.of ?? []);
    const own = this.#constructed;
    if (!own) return false;
    // In a base class, `cls` may be any of its heirs.
    if (value.of.kind === "variable" && !value.of.binding && made.some((scope) => classes.inherits(own, scope))) {
      return true;
    }
    const inheritsIt = (scope: Scope): boolean => members.declared(scope, this.#name)?.owner === own;
    return made.includes(own) || (own === this.#owner && made.some(inheritsIt));
  }

  #verdictOn(use: Node): Verdict {
    const expression = expressionOf(use);
    if (expression !== use) return this.#verdictOnMember(expression.children[0], use.name);
    const meanings = this.program.names.meaningsOf(use);
    if (meanings.some((meaning) => this.#isTarget(meaning))) return {};
    return !this.#owner && meanings.some(isUnknown) ? "unknown" : undefined;
  }

  #verdictOnMember(object: Node, name: string): Verdict {
    const members = this.program.members.of(this.program.dispatch.possibleTypeOf(object), name);
    if (members.some(({ meanings }) => meanings.some((meaning) => this.#isTarget(meaning)))) return {};
    const owner = this.#owner;
    const via = owner && members.values().map((member) => this.program.dispatch.via(member, owner, name)).find(Boolean);
    if (via) return { via };
    const isKnown = ({ meanings }: Member): boolean => meanings.length > 0;
    const isDoubtful = (member: Member): boolean =>
      member.meanings.some(isUnknown)
        ? member.receiver.kind !== "module" || !owner
        : owner !== undefined && this.program.dispatch.mayFit(member, owner);
    return members.some(isDoubtful) || !members.some(isKnown) ? "unknown" : undefined;
  }

  /** `getattr(store, name)` may be any method. It is looked for in the bases, and wherever the class is named. */
  #findComputedMembers(owner: Scope): void {
    const { program } = this;
    const bases = program.classes.ancestryOf(owner).order.map(({ file }) => file.path);
    const users = program.pathsWith(owner.binding?.name ?? "", COMPUTED_GETATTR);
    for (const file of program.scan([...new Set([...bases, ...users])], owner.file)) {
      for (const call of computedMembersIn(file, this.#name)) {
        const verdict = this.#verdictOnMember(argumentsOf(call)[0], this.#name);
        if (verdict && verdict !== "unknown") this.#doubt(file, call, "call", "getattr");
      }
    }
  }
}
