import * as ast from "tsnative/ast";
import type { Compilation, Located } from "../compiler/compilation.ts";
import { selfConstructionsIn, superCallsIn } from "../syntax/constructors.ts";
import { DEFAULT } from "../syntax/exports.ts";
import { accessAround, hasModifier, isModuleLoad, isName, nameNodeOf, rootOf, withShells } from "../syntax/nodes.ts";
import type { Parsed } from "../syntax/parsed.ts";
import { roleOf } from "../syntax/name_uses.ts";
import { type Use, useOf } from "../syntax/uses.ts";
import { arrivalsOf } from "./default_export.ts";
import { Family, ownerOf } from "./family.ts";
import { DIRECT, Findings, type Route } from "./findings.ts";
import { keysOf, type Meanings, overlap } from "./meanings.ts";
import { type Mention, Mentions } from "./mentions.ts";
import { isFileLocal } from "./scope.ts";

/** A name that stands for the traced value, wherever it reads one of `keys`. */
export interface Holder {
  word: string;
  keys: string[];
  /** The only files that can spell it; absent for all. */
  files?: string[];
  route: Route;
  accepts?: (mention: Mention) => Promise<boolean>;
}

/** How many functions that return the value, one inside the other, are followed. */
const MOST_DEPTH = 2;

/**
 * Follows a value from its declaration through every name that it gets: imports, exports, variables, properties,
 * wrappers and inherited members. Each name is searched for as text, and the checker rules on every hit.
 */
export class Trace {
  readonly findings = new Findings();
  readonly holders: Holder[] = [];
  /** The members of classes and object literals that hold the value. */
  readonly members = new Map<ast.Node, Parsed>();
  readonly mentions: Mentions;
  readonly family: Family;
  readonly #seen = new Map<ast.Node | string, Set<string>>();

  /** A value that cannot be called is only followed through imports and exports. */
  constructor(readonly compilation: Compilation, readonly meanings: Meanings, readonly isCallable: boolean) {
    this.mentions = new Mentions(compilation, this.meanings);
    this.family = new Family(compilation, this.meanings);
  }

  /** Starts from a declaration whose value is the traced one. */
  async declaration({ parsed, node }: Located, route: Route): Promise<void> {
    const name = nameNodeOf(node);
    for (const callee of selfConstructionsIn(node)) this.findings.add({ parsed, node: callee }, "new", route);
    await Promise.all([
      name && this.name({ parsed, node: name }, route),
      hasModifier(node, "Default") && this.#defaultExport(parsed, node, route),
      ast.isExpression(node) && this.value({ parsed, node }, route),
    ]);
  }

  /** Starts from a name that is declared as, or assigned, the traced value. */
  async name({ parsed, node }: Located, route: Route): Promise<void> {
    if (!isName(node) || !this.#isNew(node, "name", route)) return;
    const { keys, own } = await this.meanings.declared(node);
    // What is stored in `element.onclick` is called by the platform, not by those who read some other `onclick`.
    if (!own?.declarations.some((handle) => this.compilation.fileOf(handle))) return;
    const [home] = await this.compilation.locate(own.declarations);
    const declared = nameNodeOf(home.node) ?? node;
    await Promise.all([
      this.hold({
        word: node.text,
        keys,
        files: isFileLocal(declared) ? [home.parsed.file] : undefined,
        route,
      }),
      this.isCallable && this.#inherited({ parsed, node: node.parent }, route),
    ]);
  }

  async hold(holder: Holder): Promise<void> {
    const { word, keys, files, route, accepts } = holder;
    if (!this.#isNew(`${word} ${keys} ${files}`, accepts ? `inherited ${route.via}` : "", route)) return;
    this.holders.push(holder);
    const mentions = (await this.mentions.of(word, files)).filter(({ meaning }) => overlap(meaning.keys, keys));
    await Promise.all(
      mentions.map(async (mention) => (!accepts || await accepts(mention)) && this.visit(mention, route)),
    );
  }

  /** Takes a mention as one of the traced value. */
  async visit({ parsed, node }: Located, route: Route): Promise<void> {
    const role = roleOf(node);
    if (role.is === "read") await this.value({ parsed, node }, route, true);
    else if (role.is === "renamed") {
      const isDefault = ast.isExportSpecifier(node.parent) && node.parent.name.text === DEFAULT;
      await (isDefault ? this.#defaultExport(parsed, node.parent, route) : this.name({ parsed, node: role.as }, route));
    } else if (role.is === "taken") {
      this.findings.add({ parsed, node }, "reference", route);
      const via = role.into === node ? route.via : role.into?.getText();
      if (role.into) await this.name({ parsed, node: role.into }, { ...route, via });
    } else if (role.is === "written" && !route.via && !parsed.declaredBy(node.parent.parent)) {
      this.findings.add({ parsed, node }, "reference", route);
    }
  }

  #isNew(subject: ast.Node | string, step: string, { sure, depth, via }: Route): boolean {
    const steps = this.#seen.getOrInsertComputed(subject, () => new Set());
    const { size } = steps;
    return steps.add(`${step} ${sure} ${depth} ${via === undefined}`).size > size;
  }

  /** Follows an expression that has the traced value. */
  async value(at: Located, route: Route, isReference = false): Promise<void> {
    if (!this.#isNew(at.node, "use", route)) return;
    const use = useOf(at.node);
    const isImport = isModuleLoad(rootOf(accessAround(at.node) ?? at.node));
    const onlyRenames = use.is === "default export" || (use.is === "stored" && (use.exports || isImport));
    const isCall = use.is === "called" && (!use.through || await this.meanings.isFunctionMethod(use.through));
    if (isCall) this.findings.add(at, use.kind, route);
    else if (isReference && !onlyRenames) this.findings.add(at, "reference", route);
    // An assignment has a value too: `const a = b.c = f`.
    if ("by" in use && ast.isBinaryExpression(use.by)) await this.value({ parsed: at.parsed, node: use.by }, route);
    if (this.isCallable || onlyRenames) await this.#follow(at, use, route, onlyRenames);
  }

  async #follow({ parsed, node }: Located, use: Use, route: Route, keepsName: boolean): Promise<void> {
    const renamed = (name: ast.Node): Route =>
      keepsName ? route : { ...route, via: parsed.label(name.parent) ?? name.getText() };
    switch (use.is) {
      case "called":
        return route.depth > 0
          ? await this.value({ parsed, node: use.call }, { ...route, depth: route.depth - 1 })
          : undefined;
      case "stored":
        return await this.name({ parsed, node: use.name }, renamed(use.name));
      case "default export":
        return await this.#defaultExport(parsed, use.by, route);
      case "returned": {
        const depth = route.depth + (ast.isGetAccessorDeclaration(use.from) ? 0 : 1);
        const via = parsed.enclosing(use.from)?.name ?? route.via;
        return route.sure && depth <= MOST_DEPTH
          ? await this.declaration({ parsed, node: use.from }, { ...route, via, depth })
          : undefined;
      }
      case "extended":
        return route.depth === 0 && !ast.isInterfaceDeclaration(use.by)
          ? await this.#subclass({ parsed, node: use.by }, route)
          : undefined;
      case "first argument":
        // An unknown wrapper, perhaps: whether its result calls the value is beyond the compiler.
        return route.sure && route.depth === 0 && !isModuleLoad(node)
          ? await this.#wrapped({ parsed, node: use.call }, route)
          : undefined;
    }
  }

  async #wrapped(call: Located, route: Route): Promise<void> {
    const type = await this.meanings.checker.getTypeAtLocation(call.node);
    if (await this.meanings.mayBeCalled(type)) await this.value(call, { ...route, sure: false });
  }

  async #defaultExport(parsed: Parsed, statement: ast.Node, route: Route): Promise<void> {
    if (!this.#isNew(parsed.source, "default", route)) return;
    const isWhole = ast.isBinaryExpression(statement) ||
      (ast.isExportAssignment(statement) && !!statement.isExportEquals);
    const { names, values } = await arrivalsOf(parsed.file, isWhole, this.compilation);
    const { keys } = await this.meanings.exported(parsed.source, isWhole ? "export=" : DEFAULT, statement);
    await Promise.all([
      this.hold({ word: DEFAULT, keys, files: this.compilation.workspace.importersOf(parsed.file), route }),
      ...names.map((name) => this.name(name, route)),
      ...values.map((value) => this.value(value, route)),
    ]);
  }

  /** A subclass calls its base's constructor: with `super(…)` if it has one of its own, and otherwise by itself. */
  async #subclass({ parsed, node }: Located, route: Route): Promise<void> {
    const calls = superCallsIn(node);
    for (const callee of calls) this.findings.add({ parsed, node: callee }, "call", route);
    const via = parsed.enclosing(node)?.name;
    if (calls.length === 0) await this.declaration({ parsed, node }, { ...route, via, callsOnly: true });
  }

  /** A call of what a member overrides or implements may reach the member. */
  async #inherited({ parsed, node: member }: Located, route: Route): Promise<void> {
    const [owner, word] = [ownerOf(member), nameNodeOf(member)?.text];
    if (!owner || word === undefined) return;
    // A function that is handed over in an options object is a callback, like one that is handed over by itself.
    const isCallback = route !== DIRECT && ast.isObjectLiteralExpression(owner) &&
      ast.isCallExpression(withShells(owner).parent);
    if (route.sure && route.depth === 0 && !isCallback) this.members.set(member, parsed);
    const accepts = await this.family.dispatchTest(member);
    await Promise.all((await this.family.supersOf(member)).map(async (symbol) => {
      const [home] = await this.compilation.locate(symbol.declarations);
      if (!home) return;
      const via = home.parsed.label(home.node);
      await this.hold({
        word,
        keys: keysOf(symbol),
        route: { ...route, via, sure: route.sure && !isCallback },
        accepts,
      });
    }));
  }
}
