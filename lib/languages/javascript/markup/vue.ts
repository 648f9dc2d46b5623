import {
  type DirectiveNode,
  type ElementNode,
  ElementTypes,
  type ExpressionNode,
  isCoreComponent,
  NodeTypes,
  parse,
  type TemplateChildNode,
  walkIdentifiers,
} from "@vue/compiler-dom";
import { camelCase, pascalCase } from "scule";
import { hasWord, matchesAt, wordPositions } from "../../../text/lines.ts";
import { type Generated, isIdentifier } from "./generated.ts";

const BUILT_IN_DIRECTIVE = /^(bind|on|if|else|else-if|for|slot|model|show|html|text|once|memo|cloak|pre|is)$/;
const BUILT_IN_TAG = /^([cC]omponent|[tT]ransition(-group|Group)?)$/;
const BEFORE_COLON = /\s*:/y;

/** Vue takes `price-tag` for the script's `PriceTag` or `priceTag`. */
function bindingOfTag(tag: string, script: string): string {
  if (/^[A-Z][^-]*$|\./.test(tag)) return tag;
  const [pascal, camel] = [pascalCase(tag), camelCase(tag)];
  if (!hasWord(script, camel) || hasWord(script, pascal)) return pascal;
  return new RegExp(String.raw`\b(import|as|const|let)\s+${RegExp.escape(camel)}\b`).test(script) ? camel : pascal;
}

function attributeOf({ props }: ElementNode, name: string): string | undefined {
  return props.filter((prop) => prop.type === NodeTypes.ATTRIBUTE).find((prop) => prop.name === name)?.value?.content;
}

class TemplateWriter {
  /** The patterns that declare the template's own variables, at the node that is being written. */
  readonly #patterns = ["$event"];
  /** Whether it has members that its script does not name. */
  readonly #inherits: boolean;

  /** Without `<script setup>`, a template's names are the members of its component. */
  constructor(private code: Generated, private script: string, private readsMembers: boolean) {
    this.#inherits = /\b(mixins|extends)\b|<script[^>]*\ssrc=/.test(code.source);
  }

  nodes(nodes: TemplateChildNode[]): void {
    for (const node of nodes) {
      if (node.type === NodeTypes.INTERPOLATION) this.#statement(node.content);
      else if (node.type === NodeTypes.ELEMENT) this.#element(node);
    }
  }

  #element(element: ElementNode): void {
    const directives = element.props.filter((prop) => prop.type === NodeTypes.DIRECTIVE);
    const loop = directives.find(({ name }) => name === "for")?.forParseResult;
    const depth = this.#patterns.length;
    if (loop) {
      this.code.write("for (const ");
      this.#pattern(loop.value, "$item");
      this.code.write(" of (");
      this.#expression(loop.source);
      this.code.write(")) ");
    }
    this.#scope([loop?.key, loop?.index], () => {
      this.#tag(element);
      for (const directive of directives) this.#directive(directive, element);
      this.#scope([directives.find(({ name }) => name === "slot")?.exp], () => this.nodes(element.children));
    });
    if (loop) this.code.write(";");
    this.#patterns.length = depth;
  }

  #scope(patterns: (ExpressionNode | undefined)[], writeBody: () => void): void {
    const given = patterns.filter((pattern) => pattern !== undefined);
    this.code.write(given.length > 0 ? "(" : "{");
    for (const pattern of given) {
      this.#pattern(pattern, "$item");
      this.code.write(",");
    }
    if (given.length > 0) this.code.write(") => {");
    writeBody();
    this.code.write(given.length > 0 ? "};" : "}");
  }

  #pattern(pattern: ExpressionNode | undefined, otherwise: string): void {
    if (pattern?.type !== NodeTypes.SIMPLE_EXPRESSION) return void this.code.write(otherwise);
    this.#patterns.push(pattern.content);
    this.code.quote(pattern.content, pattern.loc.start.offset);
  }

  #tag(element: ElementNode): void {
    const { tagType, loc } = element;
    // `<tr is="vue:price-row">` is that component.
    const tag = attributeOf(element, "is")?.match(/^vue:(.+)/)?.[1] ?? element.tag;
    if (tagType !== ElementTypes.COMPONENT || BUILT_IN_TAG.test(tag) || isCoreComponent(tag)) return;
    const name = bindingOfTag(tag, this.script);
    if (!name.split(".").every(isIdentifier)) return;
    // `components: { Price: PriceTag }` gives a component a name that only the template has.
    const isRegistered = this.readsMembers &&
      wordPositions(this.script, name).some((at) => matchesAt(BEFORE_COLON, this.script, at + name.length));
    this.code.render(isRegistered ? `this.${name}` : name, loc.start.offset + 1).write(";");
  }

  #directive({ name, arg, exp, loc }: DirectiveNode, { tag }: ElementNode): void {
    const key = arg?.type === NodeTypes.SIMPLE_EXPRESSION && arg.isStatic ? camelCase(arg.content) : undefined;
    const value = exp?.type === NodeTypes.SIMPLE_EXPRESSION ? exp.content.trim() : "";
    const custom = BUILT_IN_DIRECTIVE.test(name) ? "" : camelCase(`v-${name}`);
    if (isIdentifier(custom)) this.code.quote(custom, loc.start.offset).write(";");
    if (arg && key === undefined) this.#statement(arg);
    if (name === "for" || name === "slot") return;
    if (!exp) {
      // `:title` is short for `:title="title"`.
      if (name === "bind" && key && isIdentifier(key)) this.code.write("[").quote(key, loc.start.offset).write("];");
    } else if (key === "is" && /^component$/i.test(tag) && /^[A-Z]\w*$/.test(value) && !this.readsMembers) {
      this.code.render(value, exp.loc.start.offset).write(";");
    } else if (name === "on" && /;|^if\b/.test(value)) {
      this.code.write("($event) => {");
      this.#expression(exp);
      this.code.write("\n};");
    } else this.#statement(exp);
  }

  /** A name that the component can have from nowhere is left as it is, since it may be auto-imported. */
  #mayBeMember(name: string): boolean {
    if (name === "require" || name === "this" || this.#patterns.some((pattern) => hasWord(pattern, name))) return false;
    return this.#inherits || hasWord(this.script, name);
  }

  #statement(expression: ExpressionNode): void {
    this.code.write("[");
    this.#expression(expression);
    this.code.write("\n];");
  }

  #expression(expression: ExpressionNode): void {
    if (expression.type !== NodeTypes.SIMPLE_EXPRESSION) return;
    const { content, ast, loc: { start: { offset } } } = expression;
    const names: { at: number; name: string; isShorthand: boolean }[] = [];
    if (this.readsMembers && ast === null) names.push({ at: 0, name: content, isShorthand: false });
    if (this.readsMembers && ast) {
      // Vue parses an expression with one character before it.
      walkIdentifiers(ast, ({ name, start }, parent) => {
        names.push({ at: (start ?? 1) - 1, name, isShorthand: parent?.type === "ObjectProperty" && parent.shorthand });
      });
    }
    let done = 0;
    for (const { at, name, isShorthand } of names.sort((a, b) => a.at - b.at)) {
      if (!this.#mayBeMember(name)) continue;
      this.code.quote(content.slice(done, at), offset + done).write(isShorthand ? `${name}: this.` : "this.");
      done = at;
    }
    this.code.quote(content.slice(done), offset + done);
  }
}

/** Writes the statements that a Vue file's template stands for. */
export function writeTemplate(code: Generated, script: string): void {
  const readsMembers = !/<script\s(?:"[^"]*"|[^">])*\bsetup\b/.test(code.source);
  // Vue's parser goes on after an error, and the compiler reports a broken expression.
  const root = parse(code.source, { parseMode: "sfc", prefixIdentifiers: readsMembers, onError(): void {} });
  for (const block of root.children) {
    if (block.type !== NodeTypes.ELEMENT || block.tag !== "template") continue;
    const language = attributeOf(block, "lang") ?? "html";
    if (language !== "html") throw new Error(`it is written in ${language}`);
    new TemplateWriter(code, script, readsMembers).nodes(block.children);
  }
}
