import type { Diagnostic } from "tsnative/async";
import { hasWord, matchesAt } from "../../../text/lines.ts";
import type { Workspace } from "../../workspace.ts";
import { isComponent } from "../embedded.ts";
import type { Generated } from "../markup/generated.ts";
import { mayBeRuledOut } from "./narrowing.ts";
import { openTypesIn } from "./open_types.ts";

/**
 * How far an error can be believed. A `doubtful` one counts only on a line that the change left alone. So does one
 * about a member that absent types may give, and only if the change took that name away somewhere.
 */
export type Trust = "sure" | "doubtful" | "false" | { member: string };

const codes = (...numbers: number[]): Set<number> => new Set(numbers);

/** Imports that lead nowhere are the graph's to tell, and module formats and targets are set by us, not by the repo. */
const OUR_SETUP = codes(1202, 1203, 1259, 1343, 1470, 2306, 2307, 2664, 2688, 2691, 2699, 2732, 2792, 2882, 7016);
/** "Cannot find name 'process'. Do you need to install type definitions for node?", and the like. */
const WANTS_TYPES = codes(2580, 2581, 2582, 2584, 2591, 2592, 2593, 2686, 2867, 2868, 2874, 2875, 7026);
/** What follows when a package's types are `any`: implicit types, and directives that then hide no error. */
const FROM_ANY = codes(2347, 2578, 2683, 7005, 7006, 7008, 7019, 7022, 7023, 7031, 7034, 7053, 18046);
/** A type that takes no arguments, or a class with no base to override. An absent package may give either. */
const NO_BASIS = codes(2315, 4112);
const NO_RETURN = 2366;
const NAMESPACE_AS_TYPE = 2709;
const NO_NAMESPACE = 2503;
const ONLY_NAMESPACE = 2708;
const NO_NAME = codes(2304, NO_NAMESPACE, 2552, 18004);
const NO_EXPORT = codes(1192, 2305, 2459, 2460, 2613, 2614, 2694, 2724);
const NO_MEMBER = codes(2339, 2551);
const ARGUMENT_COUNT = codes(2554, 2555, 2575);
const NOT_CALLABLE = codes(2348, 2349, 2351);
/** Declared twice, used before its declaration, or assigned though constant. */
const BAD_BINDING = codes(2300, 2448, 2451, 2588);

const DECLARED_HERE = 2728;
/** Types that the compiler falls back on, globals that packages add to, and props that only a framework's own types explain. */
const FALLBACK =
  /\b(unknown|never|ImportMeta|ErrorConstructor|Reflect|Window|globalThis)\b|'\{\}'|'(key|ref|children)'|[Tt]ype 'symbol'/;
/** HTML's tags and the methods of a timer, which come with the types of React and Node. */
const FROM_PLATFORM = /on type 'JSX\.IntrinsicElements'|'(ref|unref|hasRef|refresh)' does not exist on type 'number'/;
/** With several members missing, a message does not show whether `Pick` took them from an absent type. */
const LACKS_PICKED = /properties from type '[^']*\bPick</;
/** What follows a name in a parameter such as `{ a } = {}`, which has only its default's type if it is given none. */
const IN_DEFAULTED_PATTERN = /[^{}()]*\}\s*=\s*\{\}/y;

/** What precedes a test runner's member. Another package of the repo may declare its own `expect`, which then stands in. */
const ON_TEST_RUNNER = /(?<=(?<![.\w$])(expect|jest|vi)\.)/y;

const PLATFORM = new RegExp(
  "^(Deno|Bun|NodeJS|React|JSX|global|__\\w+|chrome|browser|vi|jest|cy|Cypress|JQuery|expect|(before|after)(Each|All)?|define[A-Z]\\w+)$",
);

const MODULE_SYNTAX = /^[ \t]*(import|export)\b|\brequire\(|\bexports\b/m;
/** The type that a message says has too few members. */
const LACKING =
  /(?:does not exist [oi]n|is missing in|in common with) type '([^']*)'|'([^']*)' is missing the following/;

export function textOf({ text, messageChain = [] }: Diagnostic): string {
  return [text, ...messageChain.slice(0, 1).map(textOf)].join(" ");
}

function wholeTextOf({ text, messageChain = [] }: Diagnostic): string {
  return [text, ...messageChain.map(wholeTextOf)].join(" ");
}

/** Each TypeScript adds members to the DOM's types, so a mock may lack one that the repo's own version does not ask for. */
function lacksDomMember(diagnostic: Diagnostic): boolean {
  const { relatedInformation = [] } = diagnostic;
  // The suggestion for a misspelt member points at the DOM's types too.
  return wholeTextOf(diagnostic).includes("is missing in type") &&
    relatedInformation.some(({ code, fileName }) => code === DECLARED_HERE && fileName?.endsWith("/lib.dom.d.ts"));
}

/** `Pick` of an absent type requires the members that are optional there. They then have no declaration. */
function lacksPickedMember(diagnostic: Diagnostic): boolean {
  return /required in type '[^']*\bPick<|properties from type '[^']*\bPick<[^,']*\bany\b/.test(textOf(diagnostic)) &&
    !diagnostic.relatedInformation?.some(({ code }) => code === DECLARED_HERE);
}

/** Whether an error is of a kind that absent types cause. */
function mayComeOfAbsentTypes(diagnostic: Diagnostic, source: string): boolean {
  const { code, pos, end } = diagnostic;
  return [FALLBACK, FROM_PLATFORM, LACKS_PICKED].some((sign) => sign.test(textOf(diagnostic))) ||
    (NO_MEMBER.has(code) && (matchesAt(ON_TEST_RUNNER, source, pos) || matchesAt(IN_DEFAULTED_PATTERN, source, end)));
}

/** Whether an error shows that its file rests on absent types that no import names: a test runner's, or those of JSX. */
export function showsAbsentTypes({ code, text }: Diagnostic): boolean {
  return WANTS_TYPES.has(code) || FROM_PLATFORM.test(text) || (NO_NAME.has(code) && PLATFORM.test(text.split("'")[1]));
}

/** The code that is generated for markup has helpers that nothing declares. */
export function missesHelper({ code, pos }: Diagnostic, span: string, generated: Generated | undefined): boolean {
  return NO_NAME.has(code) && span.startsWith("$") && generated?.isGlue(pos) === true;
}

function trustOfMember(message: string): Trust {
  const [, member] = /'([\w$]+)' does not exist/.exec(message) ?? [];
  return member ? { member } : "doubtful";
}

/** For code whose types the compiler only guesses: plain JavaScript, and what is generated for Angular's templates. */
function trustWithoutTypes(diagnostic: Diagnostic): Trust {
  const { code, text, messageChain = [] } = diagnostic;
  // Such code tells the alternatives of a union apart in ways that the compiler does not follow.
  if (NOT_CALLABLE.has(code)) return /Not all constituents|Each member/.test(textOf(diagnostic)) ? "false" : "doubtful";
  if (text.endsWith("type 'unknown'.")) return "false";
  if (NO_MEMBER.has(code)) return messageChain.length > 0 ? trustOfMember(text) : "doubtful";
  return ARGUMENT_COUNT.has(code) ? "doubtful" : "false";
}

/** Whether the call that has too few or too many arguments is of the component's member, in a template's code. */
function callsOwnMember({ pos, end }: Diagnostic, code: string): boolean {
  // The error points at the method's name, or else at the first argument too many.
  let opening = code[pos - 1] === "." ? end : pos - 1;
  for (let depth = 0; opening > 0 && (code[opening] !== "(" || depth > 0); opening--) {
    if (code[opening] === ")") depth++;
    if (code[opening] === "(") depth--;
  }
  return /^this(!\.[\w$]+)+$/.test(code.slice(code.lastIndexOf("this!.", opening), opening));
}

/** Judges the compiler's errors, knowing that it may lack types which the repo's own build has. */
export class Truster {
  readonly #globals = new Map<string, boolean>();
  #openTypes?: Set<string>;
  #hasCatchAll?: boolean;

  /** `lacksTypes` are the files that rest on a package which is not installed, or on code that is not generated yet. */
  constructor(
    private readonly workspace: Workspace,
    private readonly texts: ReadonlyMap<string, { text: string }>,
    private readonly lacksTypes: ReadonlySet<string>,
    private readonly checksJs: boolean,
  ) {}

  /** `span` is the code that the error points at. */
  of(file: string, diagnostic: Diagnostic, span: string): Trust {
    const { code } = diagnostic;
    if (OUR_SETUP.has(code) || WANTS_TYPES.has(code)) return "false";
    if ((code === NO_NAMESPACE || code === ONLY_NAMESPACE) && PLATFORM.test(span)) return "false";
    // A package's types may declare a global namespace.
    if (code === NO_NAMESPACE && this.lacksTypes.has(file)) return "doubtful";
    if (NO_NAME.has(code)) {
      return this.#seesOtherNames(file, diagnostic.pos) || this.#mayBeGlobal(span, file) ? "doubtful" : "sure";
    }
    if (NO_EXPORT.has(code)) return this.#importsUnknownExports(file) ? "doubtful" : "sure";
    if (BAD_BINDING.has(code) && !isComponent(file)) return "sure";
    if (this.#isUntyped(file)) return trustWithoutTypes(diagnostic);
    if (ARGUMENT_COUNT.has(code)) return "sure";
    if (lacksDomMember(diagnostic)) return "doubtful";
    // A component's script is seen without its template and its compiler's macros.
    if (isComponent(file)) return FROM_ANY.has(code) ? "false" : "doubtful";
    if (!this.lacksTypes.has(file)) return /\bImportMeta\b/.test(diagnostic.text) ? "false" : "sure";
    if (FROM_ANY.has(code) || lacksPickedMember(diagnostic)) return "false";
    const text = wholeTextOf(diagnostic);
    const source = this.texts.get(file)?.text ?? "";
    if (mayBeRuledOut(diagnostic, text, source)) return "doubtful";
    if (mayComeOfAbsentTypes(diagnostic, source) || this.#mayHaveMore(text)) return trustOfMember(text);
    // A guard of an absent package may be what narrows a union.
    const isOfUnion = NO_MEMBER.has(code) && !!diagnostic.messageChain?.length;
    // A `switch` over an absent type seems to leave out cases. The function ends at or before a brace at the margin.
    const maySwitch = code === NO_RETURN && /\bswitch\s*\(/.test(source.slice(diagnostic.end).split("\n}", 1)[0]);
    const isCaughtAll = code === NAMESPACE_AS_TYPE && this.#declaresEveryModule();
    return isOfUnion || maySwitch || isCaughtAll || NO_BASIS.has(code) ? "doubtful" : "sure";
  }

  /** In the code for an Angular template, only the component's own type is more than a guess. A pipe may be a mock. */
  ofTemplate(diagnostic: Diagnostic, code: string): Trust {
    const isOwn = NO_MEMBER.has(diagnostic.code) && code.endsWith("this!.", diagnostic.pos);
    const isSure = ARGUMENT_COUNT.has(diagnostic.code)
      ? callsOwnMember(diagnostic, code)
      : isOwn && !this.#mayHaveMore(diagnostic.text);
    return isSure ? "sure" : trustWithoutTypes(diagnostic);
  }

  /** With `declare module "*"`, the compiler takes each type of an absent package for a namespace. */
  #declaresEveryModule(): boolean {
    this.#hasCatchAll ??= this.texts.values().some(({ text }) => /^declare module ["']\*["']/m.test(text));
    return this.#hasCatchAll;
  }

  #isUntyped(file: string): boolean {
    const { text = "" } = this.texts.get(file) ?? {};
    if (isComponent(file)) return !file.endsWith(".astro") && !/\blang=["']?tsx?\b/.test(text);
    return /\.[mc]?jsx?$/.test(file) && !this.checksJs && !/^[ \t]*\/\/[ \t]*@ts-check\b/m.test(text);
  }

  /** A name may come from the platform, a test runner or a build tool if other code uses it without declaring it. */
  #mayBeGlobal(name: string, file: string): boolean {
    if (isComponent(file) || PLATFORM.test(name)) return true;
    return this.#globals.getOrInsertComputed(`${name} ${file}`, () => {
      const word = RegExp.escape(name);
      const used = new RegExp(String.raw`^(?![ \t]*(//|/?\*))[^"'\n]*(?<![.\w$])${word}[.(<\x60]`, "m");
      const bound = new RegExp(
        String.raw`\b(function|class|const|let|var|type|enum|interface|import|as)\s+${word}\b|` +
          String.raw`[{,(]\s*${word}\s*[,}):=?]|(?<![.\w$])${word}\s*(<[^>\n]*>)?\([^()]*\)\s*[{:]`,
      );
      return this.texts.entries().some(([other, { text }]) =>
        other !== file && hasWord(text, name) && used.test(text) && !bound.test(text)
      );
    });
  }

  /** A classic script sees what its page declares, and the body of `declare module` sees what that module does. */
  #seesOtherNames(file: string, position: number): boolean {
    const { text = "" } = this.texts.get(file) ?? {};
    if (file.endsWith(".js")) return !MODULE_SYNTAX.test(text);
    const start = text.lastIndexOf("declare module ", position);
    // The body is taken to end at the first brace that is not indented.
    return start >= 0 && !text.slice(start, position).includes("\n}");
  }

  /** A barrel that passes on all of a package which is not installed may export any name. */
  #importsUnknownExports(file: string): boolean {
    const modules = new Set(this.workspace.index.imports(file).map(({ to }) => to));
    for (const module of modules) {
      const { text = "" } = this.texts.get(module) ?? {};
      if (isComponent(module) || /\bmodule\.exports\b/.test(text)) return true;
      for (const [, specifier] of text.matchAll(/\bexport\s+(?:type\s+)?\*\s*from\s*["']([^"']+)/g)) {
        const targets = this.workspace.targetsOf(module, specifier);
        if (targets.length === 0) return true;
        targets.forEach((target) => modules.add(target));
      }
    }
    return false;
  }

  /** Whether the type that a message finds lacking may inherit members from an absent package. */
  #mayHaveMore(message: string): boolean {
    const type = LACKING.exec(message)?.slice(1).join("");
    if (!type) return false;
    this.#openTypes ??= openTypesIn([...this.texts.values()]);
    return !this.#openTypes.isDisjointFrom(new Set(type.replace(/\{.*\}/, "").match(/[\w$]+/g)));
  }
}
