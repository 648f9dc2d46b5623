import * as ast from "tsnative/ast";
import type { Compilation, Located } from "../compiler/compilation.ts";
import { selfConstructionsIn, superCallsIn } from "../syntax/constructors.ts";
import { DEFAULT } from "../../language.ts";
import { accessAround, hasModifier, isModuleLoad, isName, nameNodeOf, rootOf, withShells } from "../syntax/nodes.ts";
import type { Parsed } from "../syntax/parsed.ts";
import { nameUseOf } from "../syntax/name_uses.ts";
import { type Use, useOf } from "../syntax/uses.ts";
import { addRegisteredTags } from "./component_members.ts";
import { arrivalsOf } from "./default_export.ts";
import { Family, ownerOf } from "./family.ts";
import { type Access, DIRECT, Findings } from "./findings.ts";
import { keysOf, type Meanings, overlap } from "./meanings.ts";
import type { Mention, Mentions } from "./mentions.ts";
import { isFileLocal } from "./scope.ts";
import { selectionOf, wrapperOf } from "./wrappers.ts";

/** A name that stands for the traced value, wherever it reads one of `keys`. */
export interface Holder {
  word: string;
  keys: string[];
  /** The only files that can spell it; absent for all. */
  files?: string[];
  access: Access;
  accepts?: (mention: Mention) => Promise<boolean>;
}

/** How many functions that return the value, one inside the other, are followed. */
const MOST_DEPTH = 2;

/**
 * Follows a value from its declaration through every name that it gets: imports, exports, variables, properties,
 * wrappers and inherited members. Each name is searched for as text, and the checker rules on every hit.
 */
export class ValueFlow {
  readonly findings: Findings;
  readonly holders: Holder[] = [];
  /** The members of classes and object literals that hold the value. */
  readonly members = new Map<ast.Node, Parsed>();
  readonly meanings: Meanings;
  readonly family: Family;
  readonly #seen = new Map<ast.Node | string, Set<string>>();

  /** A value that cannot be called is only followed through imports and exports. */
  constructor(readonly compilation: Compilation, readonly mentions: Mentions, readonly isCallable: boolean) {
    this.findings = new Findings(isCallable);
    this.meanings = mentions.meanings;
    this.family = new Family(compilation, this.meanings);
  }

  /** Starts from a declaration whose value is the traced one. */
  async declaration({ parsed, node }: Located, access: Access): Promise<void> {
    const name = nameNodeOf(node);
    for (const callee of selfConstructionsIn(node)) this.findings.add({ parsed, node: callee }, "new", access);
    await Promise.all([
      name && this.name({ parsed, node: name }, access),
      hasModifier(node, "Default") && this.#defaultExport(parsed, node, access),
      ast.isExpression(node) && this.value({ parsed, node }, access),
    ]);
  }

  /** Starts from a name that is declared as, or assigned, the traced value. */
  async name({ parsed, node }: Located, access: Access): Promise<void> {
    if (!isName(node) || !this.#isNew(node, "name", access)) return;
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
        access,
      }),
      this.isCallable && this.#inherited({ parsed, node: node.parent }, access),
    ]);
  }

  async hold(holder: Holder): Promise<void> {
    const { word, keys, files, access, accepts } = holder;
    if (!this.#isNew(`${word} ${keys} ${files}`, accepts ? `inherited ${access.via}` : "", access)) return;
    this.holders.push(holder);
    const mentions = (await this.mentions.of(word, files)).filter(({ meaning }) => overlap(meaning.keys, keys));
    await Promise.all(
      mentions.map(async (mention) => (!accepts || await accepts(mention)) && this.visit(mention, access)),
    );
  }

  /** Takes a mention as one of the traced value. */
  async visit({ parsed, node }: Located, access: Access): Promise<void> {
    const use = nameUseOf(node);
    if (use.is === "read") await this.value({ parsed, node }, access, true);
    else if (use.is === "renamed") {
      const isDefault = ast.isExportSpecifier(node.parent) && node.parent.name.text === DEFAULT;
      await (isDefault
        ? this.#defaultExport(parsed, node.parent, access)
        : this.name({ parsed, node: use.as }, access));
    } else if (use.is === "taken") {
      this.findings.add({ parsed, node }, "reference", access);
      const via = use.into === node ? access.via : use.into?.getText();
      if (use.into) await this.name({ parsed, node: use.into }, { ...access, via });
    } else if (use.is === "written" && !access.via && !parsed.declaredBy(node.parent.parent)) {
      this.findings.add({ parsed, node }, "reference", access);
    }
  }

  #isNew(subject: ast.Node | string, step: string, { sure, depth, via }: Access): boolean {
    const steps = this.#seen.getOrInsertComputed(subject, () => new Set());
    const { size } = steps;
    return steps.add(`${step} ${sure} ${depth} ${via === undefined}`).size > size;
  }

  /** Follows an expression that has the traced value. */
  async value(at: Located, access: Access, isReference = false): Promise<void> {
    if (!this.#isNew(at.node, "use", access)) return;
    const use = useOf(at.node);
    const isImport = isModuleLoad(rootOf(accessAround(at.node) ?? at.node));
    const onlyRenames = use.is === "default export" || (use.is === "stored" && (use.exports || isImport));
    const isCall = use.is === "called" && (!use.through || await this.meanings.isFunctionMethod(use.through));
    if (isCall) this.findings.add(at, use.kind, access);
    else if (isReference && !onlyRenames) this.findings.add(at, "reference", access);
    // An assignment has a value too: `const a = b.c = f`.
    if ("by" in use && ast.isBinaryExpression(use.by)) await this.value({ parsed: at.parsed, node: use.by }, access);
    if (this.isCallable || onlyRenames) await this.#follow(at, use, access, onlyRenames);
  }

  async #follow({ parsed, node }: Located, use: Use, access: Access, keepsName: boolean): Promise<void> {
    const renamed = (name: ast.Node): Access =>
      keepsName ? access : { ...access, via: parsed.label(name.parent) ?? name.getText() };
    switch (use.is) {
      case "called":
        return access.depth > 0
          ? await this.value({ parsed, node: use.call }, { ...access, depth: access.depth - 1 })
          : undefined;
      case "stored":
        return await this.name({ parsed, node: use.name }, renamed(use.name));
      case "default export":
        return await this.#defaultExport(parsed, use.by, access);
      case "returned": {
        const selection = access.depth === 0 ? await selectionOf(this, { parsed, node }, use.from) : undefined;
        if (selection) return await this.value(selection, access);
        const depth = access.depth + (ast.isGetAccessorDeclaration(use.from) ? 0 : 1);
        const via = parsed.enclosing(use.from)?.name ?? access.via;
        return access.sure && depth <= MOST_DEPTH
          ? await this.declaration({ parsed, node: use.from }, { ...access, via, depth })
          : undefined;
      }
      case "extended":
        return access.depth === 0 && !ast.isInterfaceDeclaration(use.by)
          ? await this.#subclass({ parsed, node: use.by }, access)
          : undefined;
      case "argument":
        return access.sure && access.depth === 0 && !isModuleLoad(node)
          ? await this.#wrapped({ parsed, node: use.call }, use.position, access)
          : undefined;
    }
  }

  async #wrapped(call: Located<ast.CallExpression>, position: number, access: Access): Promise<void> {
    const via = await wrapperOf(this, call.node, position);
    if (via) return await this.value(call, { ...access, via });
    if (position !== 0) return await addRegisteredTags(this, call.node, access);
    // An unknown wrapper, perhaps: whether its result calls the value is beyond the compiler.
    const type = await this.meanings.typeAt(call.node);
    if (await this.meanings.mayBeCalled(type)) await this.value(call, { ...access, sure: false });
  }

  async #defaultExport(parsed: Parsed, statement: ast.Node, access: Access): Promise<void> {
    if (!this.#isNew(parsed.source, "default", access)) return;
    const isWhole = ast.isBinaryExpression(statement) ||
      (ast.isExportAssignment(statement) && !!statement.isExportEquals);
    const { names, values } = await arrivalsOf(parsed.file, isWhole, this.compilation);
    const { keys } = await this.meanings.exported(parsed.source, isWhole ? "export=" : DEFAULT, statement);
    await Promise.all([
      this.hold({ word: DEFAULT, keys, files: this.compilation.workspace.importersOf(parsed.file), access }),
      ...names.map((name) => this.name(name, access)),
      ...values.map((value) => this.value(value, access)),
    ]);
  }

  /** A subclass calls its base's constructor: with `super(…)` if it has one of its own, and otherwise by itself. */
  async #subclass({ parsed, node }: Located, access: Access): Promise<void> {
    const calls = superCallsIn(node);
    for (const callee of calls) this.findings.add({ parsed, node: callee }, "call", access);
    const via = parsed.enclosing(node)?.name;
    if (calls.length === 0) await this.declaration({ parsed, node }, { ...access, via, callsOnly: true });
  }

  /** A call of what a member overrides or implements may reach the member. */
  async #inherited({ parsed, node: member }: Located, access: Access): Promise<void> {
    const [owner, word] = [ownerOf(member), nameNodeOf(member)?.text];
    if (!owner || word === undefined) return;
    // A function that is handed over in an options object is a callback, like one that is handed over by itself.
    const isCallback = access !== DIRECT && ast.isObjectLiteralExpression(owner) &&
      ast.isCallExpression(withShells(owner).parent);
    if (access.sure && access.depth === 0 && !isCallback) this.members.set(member, parsed);
    const accepts = await this.family.dispatchTest(member);
    await Promise.all((await this.family.supersOf(member)).map(async (symbol) => {
      const [home] = await this.compilation.locate(symbol.declarations);
      if (!home) return;
      const via = home.parsed.label(home.node);
      await this.hold({
        word,
        keys: keysOf(symbol),
        access: { ...access, via, sure: access.sure && !isCallback },
        accepts,
      });
    }));
  }
}
