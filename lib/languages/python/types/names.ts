import { parentOf } from "../../../protocol/paths.ts";
import { isInit, type ModulePlace, placeOf, submoduleOf } from "../imports/modules.ts";
import { bodyAround, UNREACHABLE } from "../syntax/builder.ts";
import type { Binding, Flow, ImportedName, Node, PythonFile, Scope } from "../syntax/file.ts";
import { Part } from "./inference.ts";
import { ALIASES, BUILTIN_ERROR, BUILTINS, STUBBED_MODULES } from "./stubs.ts";
import { moduleValue, outside, type Type, UNKNOWN } from "./values.ts";

/** What a name leads to in the end: a declaration, or a value that has none in the repo. */
export type Meaning = Binding | Type;

export function isBinding(meaning: Meaning): meaning is Binding {
  return !Array.isArray(meaning);
}

/** Where more assignments than this can give a name its value, the others count as unknown. */
export const MOST_ASSIGNMENTS = 64;

/** The nearest steps, on each path back from one, at which `stops` holds or a function starts. */
export function stepsBefore(flow: Flow, stops: (step: Flow) => boolean): Flow[] {
  const found = new Set<Flow>();
  const joins = new Set<Flow & { kind: "join" }>([{ kind: "join", before: [flow] }]);
  for (const { before } of joins) {
    for (let step of before) {
      while (step.kind !== "join" && step.kind !== "start" && !stops(step)) step = step.before;
      if (step.kind === "join") joins.add(step);
      // One more than the limit tells the caller that there are others.
      else if (found.add(step).size > MOST_ASSIGNMENTS) return [...found];
    }
  }
  return [...found];
}

/** Follows names through scopes and imports to their declarations. */
export class Names extends Part {
  readonly #imports = this.program.inference.memo<Binding, Meaning[]>([], [UNKNOWN]);
  readonly #globals = this.program.inference.memo<string, Meaning[]>([], [UNKNOWN]);

  /** The scope that a name belongs to, seen from another. A method does not see the names of its class. */
  ownerOf(name: string, from: Scope): Scope {
    let scope = from;
    for (let seesClass = true; scope.parent; scope = scope.parent) {
      const owner = scope.foreign?.get(name) ?? (scope.bindings.has(name) ? scope : undefined);
      if (owner && (seesClass || scope.kind !== "class")) return owner;
      seesClass &&= scope.kind === "typeParameters";
    }
    return scope;
  }

  /** Whether a step gives a value to a name of a scope. */
  binds(step: Flow, name: string, owner: Scope): boolean {
    if (step.kind !== "bind" || step.binding.scope !== owner) return false;
    return step.binding.name === name || (step.binding.name === "*" && this.follow(step.binding, name).length > 0);
  }

  /** Every binding of a name in a scope, with the star imports that bring it. */
  bindingsIn({ bindings }: Scope, name: string): Binding[] {
    const own = bindings.get(name) ?? [];
    const stars = bindings.get("*")?.filter((star) => this.follow(star, name).length > 0) ?? [];
    return stars.length > 0 ? [...stars, ...own] : own;
  }

  /** The bindings of a name that can be the last before it is read. Imports are not followed yet. */
  reaching({ name, scope, flow, start }: Node): Binding[] {
    if (!scope || !flow) return [];
    const owner = this.ownerOf(name, scope);
    const all = this.bindingsIn(owner, name);
    if (all.length <= 1 && owner.kind !== "class") return all;
    const steps = stepsBefore(flow, (step) => this.binds(step, name, owner));
    const found = steps.flatMap((step) => step.kind === "bind" ? step.binding : []);
    const isInner = bodyAround(scope).kind === "function" && bodyAround(scope) !== bodyAround(owner);
    if (found.length < steps.length && isInner) return [...found, ...this.seenFromInside(name, owner)];
    if (found.length > 0) return [...new Set([...found, ...all.filter(({ isRemote }) => isRemote)])];
    // In a class, `x = x` reads the outer name. An annotation may name what is declared further down.
    const outer = owner.kind === "class" && owner.parent
      ? this.seenFromInside(name, this.ownerOf(name, owner.parent))
      : [];
    if (outer.length > 0 || (owner.kind === "class" && BUILTINS.has(name))) return outer;
    return BUILTINS.has(name) && flow !== UNREACHABLE
      ? all.filter(({ node }) => node.start < start)
      : this.seenFromInside(name, owner);
  }

  /** The bindings that code sees which runs later, such as an inner function or an importer. */
  seenFromInside(name: string, owner: Scope): Binding[] {
    const all = this.bindingsIn(owner, name);
    if (owner.kind !== "module" || all.length <= 1) return all;
    const steps = stepsBefore(owner.file.end, (step) => this.binds(step, name, owner));
    const last = steps.flatMap((step) => step.kind === "bind" ? [step.binding] : []);
    return last.length > 0 ? [...last, ...all.filter(({ isRemote }) => isRemote)] : all;
  }

  /** What an identifier means where it stands. */
  meaningsOf(node: Node): Meaning[] {
    const bindings = this.reaching(node);
    return bindings.length > 0 ? this.followAll(bindings, node.name) : this.unbound(node);
  }

  /** A name that the file does not bind: a built-in, a module of the package in `__init__.py`, or one from a library's `*`. */
  unbound({ name, scope }: Node): Meaning[] {
    if (scope?.file === this.program.stubs && !BUILTINS.has(name)) return this.inOutside("typing", name);
    if (BUILTINS.has(name) || BUILTIN_ERROR.test(name)) return this.inOutside("builtins", name);
    const path = scope?.file.path ?? "";
    const own = isInit(path) ? this.program.tree.child(parentOf(path), name) : undefined;
    if (own) return [[moduleValue(own)]];
    const [star, other] = scope?.file.scope.bindings.get("*") ?? [];
    const [source] = star?.kind === "import" && !other ? this.moduleAt(path, star.module) : [];
    return source?.kind === "outside" ? this.inOutside(source.name, name) : [UNKNOWN];
  }

  followAll(bindings: Binding[], name: string): Meaning[] {
    const meanings = bindings.slice(0, MOST_ASSIGNMENTS).flatMap((binding) => this.follow(binding, name));
    return bindings.length > MOST_ASSIGNMENTS ? [...meanings, UNKNOWN] : meanings;
  }

  /** A binding itself, or what it imports. `name` says which of a star import's names is meant. */
  follow(binding: Binding, name: string): Meaning[] {
    if (binding.kind !== "import") return [binding];
    if (binding.member !== "*") return this.#imports(binding, () => this.#imported(binding));
    return this.moduleAt(binding.scope.file.path, binding.module).flatMap((value) => {
      const file = value.kind === "module" ? this.program.file(value.place.file) : undefined;
      if (value.kind !== "module" || !file) return [];
      if (file.all?.names.has(name)) return this.inModule(value.place, name);
      return file.all?.isWhole || name.startsWith("_") ? [] : this.#global(file, name);
    });
  }

  /** What `module.name` means. Empty if the module has no such name. */
  inModule(place: ModulePlace, name: string): Meaning[] {
    const file = this.program.file(place.file);
    const own = file ? this.#global(file, name) : [];
    if (own.length > 0) return own;
    const inner = place.folder === undefined ? undefined : this.program.tree.child(place.folder, name);
    return inner ? [[moduleValue(inner)]] : [];
  }

  inOutside(module: string, name: string, depth = 0): Meaning[] {
    const stub = STUBBED_MODULES.has(module) && this.program.stubs.scope.bindings.get(ALIASES.get(name) ?? name);
    return stub ? stub.slice(-1) : [[outside(`${module.replace("typing_extensions", "typing")}.${name}`, depth)]];
  }

  /** The module that a specifier in a file leads to. */
  moduleAt(from: string, specifier: string): Type {
    const { program } = this;
    const target = program.importsOf(from).get(specifier);
    if (target?.type === "file") return [moduleValue(placeOf(target.path))];
    const relative = specifier.startsWith(".") ? program.tree.findRelative(from, specifier) : undefined;
    if (relative) return [moduleValue(relative)];
    const isOutside = target?.type === "builtin" ||
      (target?.type === "package" && !program.mayBeOwn(specifier, target));
    return isOutside ? [outside(specifier)] : UNKNOWN;
  }

  #global(file: PythonFile, name: string): Meaning[] {
    const find = (): Meaning[] => [...new Set(this.followAll(this.seenFromInside(name, file.scope), name))];
    return this.#globals(`${name} ${file.path}`, find);
  }

  #imported({ module, member, bindsTop, scope }: Binding & ImportedName): Meaning[] {
    const { program } = this;
    const from = scope.file.path;
    const inner = member && program.importsOf(from).get(submoduleOf(module, member));
    if (member && inner && inner.type === "file") {
      // A package may give the name of one of its modules to something else, as in `from .run import run`.
      const above = program.tree.above(inner.path, 1);
      const own = above.file === from ? [] : this.inModule(above, member);
      return own.length > 0 ? own : [[moduleValue(placeOf(inner.path))]];
    }
    const [value] = this.moduleAt(from, module);
    if (value.kind === "outside") {
      return member ? this.inOutside(module, member) : [[outside(bindsTop ? module.split(".")[0] : module)]];
    }
    if (value.kind !== "module") return [UNKNOWN];
    if (member) {
      const meanings = this.inModule(value.place, member);
      return meanings.length > 0 ? meanings : [UNKNOWN];
    }
    const levels = bindsTop ? module.split(".").length - 1 : 0;
    return [[value.place.file ? moduleValue(program.tree.above(value.place.file, levels)) : value]];
  }
}
