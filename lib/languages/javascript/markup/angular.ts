import * as ng from "@angular/compiler";
import type { AngularClass, Template } from "./angular_classes.ts";
import { type Generated, isIdentifier } from "./generated.ts";

/** The classes that one template can use. */
export interface TemplateScope {
  directivesOn(element: ng.CssSelector): AngularClass[];
  pipe(name: string): AngularClass | undefined;
  /** What generated code calls a class. */
  nameOf(found: AngularClass): string;
}

class Parts extends ng.RecursiveAstVisitor {
  readonly all: ng.AST[] = [];

  override visit(part: ng.AST): void {
    this.all.push(part);
  }
}

class References extends ng.CombinedRecursiveAstVisitor {
  readonly names: string[] = [];

  override visitReference({ name }: ng.TmplAstReference): void {
    this.names.push(name);
  }
}

/** The names that `@let` declares among some nodes. An element is no scope of its own. */
function letNames(nodes: ng.TmplAstNode[]): string[] {
  return nodes.flatMap((node) => {
    if (node instanceof ng.TmplAstElement) return letNames(node.children);
    return node instanceof ng.TmplAstLetDeclaration && isIdentifier(node.name) ? [node.name] : [];
  });
}

/** The nodes that are scopes of their own, and bind no names for it. */
const PLAIN_VIEWS = [
  ng.TmplAstContent,
  ng.TmplAstDeferredBlock,
  ng.TmplAstDeferredBlockError,
  ng.TmplAstDeferredBlockLoading,
  ng.TmplAstDeferredBlockPlaceholder,
  ng.TmplAstForLoopBlockEmpty,
  ng.TmplAstSwitchBlockCaseGroup,
];

function isPlainView(node: ng.TmplAstNode): node is InstanceType<typeof PLAIN_VIEWS[number]> {
  return PLAIN_VIEWS.some((view) => node instanceof view);
}

class TemplateWriter extends ng.CombinedRecursiveAstVisitor {
  /** `locals` are the template's own names at the node that is being written. Any other is a member of its class. */
  constructor(private code: Generated, private offset: number, private scope: TemplateScope, private locals: string[]) {
    super();
  }

  override visit(node: ng.AST | ng.TmplAstNode): void {
    if (node instanceof ng.AST) {
      this.#expression(node);
      this.code.write(";");
    } else if (isPlainView(node)) {
      this.#block(() => {
        this.locals.push(...letNames(node.children));
        super.visit(node);
      });
    } else super.visit(node);
  }

  override visitElement(element: ng.TmplAstElement): void {
    const component = this.#directives(element).at(0);
    for (const { name } of element.references.filter(({ name }) => isIdentifier(name))) {
      this.code.write(`var $_${name}: ${component ? this.scope.nameOf(component) : "any"};`);
    }
    super.visitElement(element);
  }

  override visitTemplate(template: ng.TmplAstTemplate): void {
    this.#directives(template);
    const bound = [...template.inputs, ...template.templateAttrs].filter((one) =>
      one instanceof ng.TmplAstBoundAttribute
    );
    const [list, test] = ["ngForOf", "ngIf"].map((wanted) => bound.find(({ name }) => name === wanted)?.value);
    // An element with a `*` directive becomes a template that repeats the element's own bindings.
    const own = template.tagName === "ng-template" ? [...template.inputs, ...template.outputs] : [];
    this.visitAllTemplateNodes([...own, ...template.templateAttrs]);
    this.#block(() => {
      for (const { name, value } of template.variables) {
        if (list && value === "$implicit") this.#declare(name, list, "$item");
        else this.#declare(name, value === "ngIf" || value === "$implicit" ? test : undefined);
      }
      this.writeView(template.children);
    });
  }

  /** `[(value)]` is an input too, and counts once. */
  override visitBoundEvent({ type, handler }: ng.TmplAstBoundEvent): void {
    if (type !== ng.ParsedEventType.TwoWay) this.visit(handler);
  }

  override visitForLoopBlock(block: ng.TmplAstForLoopBlock): void {
    this.visit(block.expression);
    this.#block(() => {
      this.#declare(block.item.name, block.expression, "$item");
      for (const { name } of block.contextVariables) this.#declare(name);
      this.visit(block.trackBy);
      this.writeView(block.children);
    });
    if (block.empty) this.visit(block.empty);
  }

  override visitIfBlockBranch({ expression, expressionAlias, children }: ng.TmplAstIfBlockBranch): void {
    if (expression) this.visit(expression);
    this.#block(() => {
      if (expressionAlias) this.#declare(expressionAlias.name, expression ?? undefined);
      this.writeView(children);
    });
  }

  override visitLetDeclaration({ name, value }: ng.TmplAstLetDeclaration): void {
    this.visit(value);
    this.#declare(name, value);
  }

  /** Listeners and nested views may read a `@let` that comes after them. */
  writeView(nodes: ng.TmplAstNode[]): void {
    this.locals.push(...letNames(nodes));
    this.visitAllTemplateNodes(nodes);
  }

  #block(writeBody: () => void): void {
    const { length } = this.locals;
    this.code.write("{");
    writeBody();
    this.code.write("}");
    this.locals.length = length;
  }

  /** The value is written a second time for its type alone, so its names are not quotes. */
  #declare(name: string, value?: ng.AST, wrapper = ""): void {
    if (!isIdentifier(name)) return;
    this.code.write(`const $_${name} = ${wrapper}(`);
    if (value) this.#expression(value, false);
    else this.code.write("$any");
    this.code.write(");");
    this.locals.push(name);
  }

  #directives(node: ng.TmplAstElement | ng.TmplAstTemplate): AngularClass[] {
    const found = this.scope.directivesOn(ng.createCssSelectorFromNode(node));
    const at = this.offset + node.startSourceSpan.start.offset + 1;
    for (const directive of found) this.code.render(this.scope.nameOf(directive), at).write(";");
    return found;
  }

  /** Writes the names and calls of an expression. Its operators and literals only become arrays. */
  #expression(node: ng.AST, isQuoted = true): void {
    const { code } = this;
    const write = (part: ng.AST): void => this.#expression(part, isQuoted);
    const name = (text: string, { start }: ng.AbsoluteSourceSpan): Generated =>
      isQuoted ? code.quote(text, this.offset + start) : code.write(text);
    const list = (open: string, parts: ng.AST[], close: string): void => {
      code.write(open);
      for (const part of parts) {
        write(part);
        code.write(",");
      }
      code.write(close);
    };
    if (node instanceof ng.ASTWithSource) write(node.ast);
    else if (node instanceof ng.NonNullAssert || node instanceof ng.ParenthesizedExpression) write(node.expression);
    else if (node instanceof ng.ThisReceiver || node instanceof ng.ImplicitReceiver) code.write("this");
    else if (node instanceof ng.PropertyRead || node instanceof ng.SafePropertyRead) {
      const isBare = node.receiver instanceof ng.ImplicitReceiver && !(node.receiver instanceof ng.ThisReceiver);
      if (isBare && this.locals.includes(node.name)) return void code.write(`$_${node.name}`);
      if (isBare && node.name === "$any") return void code.write("$any");
      write(node.receiver);
      code.write("!.");
      name(node.name || "$none", node.nameSpan);
    } else if (node instanceof ng.KeyedRead || node instanceof ng.SafeKeyedRead) {
      write(node.receiver);
      code.write("![");
      write(node.key);
      code.write("]");
    } else if (node instanceof ng.Call || node instanceof ng.SafeCall) {
      write(node.receiver);
      list("(", node.args, ")");
    } else if (node instanceof ng.BindingPipe) {
      const pipe = this.scope.pipe(node.name);
      if (pipe) {
        code.write("($any as ");
        name(this.scope.nameOf(pipe), node.nameSpan).write(").");
        name("transform", node.nameSpan);
      } else code.write(node.name === "async" ? "$async" : "$any");
      list("(", [node.exp, ...node.args], ")");
    } else if (node instanceof ng.ArrowFunction) {
      code.write("(() => ");
      this.#block(() => {
        for (const parameter of node.parameters) this.#declare(parameter.name);
        write(node.body);
      });
      code.write(")");
    } else if (node instanceof ng.SpreadElement) list("...([", [node.expression], "] as any)");
    else if (node instanceof ng.LiteralPrimitive) code.write(typeof node.value === "number" ? "(0)" : "$any");
    else {
      const parts = new Parts();
      node.visit(parts);
      list("([", parts.all, "] as any)");
    }
  }
}

/** What generated code needs for the types of `items | async` and of a loop's item. */
export const HELPERS = `declare const $any: any;
declare function $item<T = any>(list: Iterable<T> | null | undefined): T;
declare function $async<T = any>(source: PromiseLike<T> | { forEach(next: (value: T) => void): unknown } | null | undefined): T;
`;

/** Writes the statements of a template, for a function whose `this` is its class. */
export function writeTemplate(code: Generated, { start, text }: Template, scope: TemplateScope): void {
  const { nodes, errors } = ng.parseTemplate(text, "", {
    preserveWhitespaces: true,
    preserveLineEndings: true,
    leadingTriviaChars: [],
  });
  if (errors?.some(({ level }) => level === ng.ParseErrorLevel.ERROR)) {
    // What looks like a call is then one on a value without a type, so it is listed as unresolved.
    const calls = text.matchAll(/\b[A-Za-z_]\w*(?=\()/g);
    return calls.forEach(({ index, 0: name }) => code.write("$any.").quote(name, start + index).write("();"));
  }
  const references = new References();
  for (const node of nodes) references.visit(node);
  const writer = new TemplateWriter(code, start, scope, ["$event", ...references.names.filter(isIdentifier)]);
  writer.writeView(nodes);
}
