import { Generated } from "./generated.ts";

/** An element whose content is no markup. */
const RAW = String.raw`<(script|style|\w+(?=\s[^<>]*\bis:raw))(?=[\s>])(?:[^>]*\/>|[^]*?(?:<\/\1\s*>|$))`;
/** What ends plain text: a comment, a raw element, the start or end of an element, or an expression. */
const IN_TEXT = new RegExp(String.raw`<!--[^]*?(?:-->|$)|${RAW}|<\/[^<>]*>|<(?=[A-Za-z>])|\{`, "g");
const IN_TAG = /"[^"]*"|'[^']*'|\/?>|[{`]/g;
const STRING_OR_COMMENT = String.raw`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\/\/.*|\/\*[^]*?\*\/`;
/** A `<` starts an element, and a `/` a regular expression, only where a value may start. */
const ELEMENT = String.raw`<(?=[A-Za-z>])(?<=(?:[(,?:&|=>{[;]|return|\*\/|\/\/.*\n)\s*<)`;
const PATTERN = String.raw`\/(?<=[(,?:&|=!{]\s*\/)(?:\\.|[^/\\\n])+\/`;
const IN_CODE = new RegExp([STRING_OR_COMMENT, "[{}`]", ELEMENT, PATTERN].join("|"), "g");
const IN_STATEMENTS = new RegExp(String.raw`${IN_CODE.source}|[()[\]]|\r?\n(?=[ \t]*\r?\n)`, "g");
const IN_TEMPLATE = /\\[^]|\$\{|`/g;
const VOID_ELEMENT = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;

function isJson(code: string): boolean {
  try {
    return /^[[{]/.test(code) && JSON.parse(code) !== undefined;
  } catch {
    return false;
  }
}

/**
 * Reads the markup of Astro and MDX, which is JSX with text and unclosed tags around it. Their own parsers are a Go
 * program and some sixty packages. An element becomes an array of the components and expressions in it.
 */
class JsxWriter {
  #at: number;

  constructor(private code: Generated, private text: string, start = 0) {
    this.#at = start;
  }

  /** Passes over the expression in braces that starts here, or over statements up to a blank line, and gives the end. */
  skip(): number {
    const isExpression = this.text[this.#at] === "{";
    let depth = 0;
    for (let token = this.#next(IN_STATEMENTS); token; token = this.#next(IN_STATEMENTS)) {
      if (token === "{") this.#expression();
      else if (token === "`") this.#template();
      else if (token === "<") this.#element();
      else if (token === "(" || token === "[") depth++;
      else if (token === ")" || token === "]") depth--;
      if (isExpression || (depth <= 0 && token.trim() === "")) break;
    }
    return this.#at;
  }

  /** Writes array items up to the end of the text, or else to the end of the element that starts here. */
  markup(isNested: boolean): void {
    let depth = 0;
    for (let token = this.#next(IN_TEXT); token; token = this.#next(IN_TEXT)) {
      if (token === "{") this.#item();
      else if (token === "<") depth += this.#tag() ? 1 : 0;
      else if (token.startsWith("</")) depth--;
      if (isNested && depth <= 0) return;
    }
  }

  /** Tells whether the element stays open. */
  #tag(): boolean {
    const name = /^[\w$.:-]*/.exec(this.text.slice(this.#at, this.#at + 200))?.[0] ?? "";
    if (/^([A-Z][\w$]*|[\w$]+(\.[\w$]+)+)$/.test(name)) this.code.write(",").render(name, this.#at);
    for (let token = this.#next(IN_TAG); token; token = this.#next(IN_TAG)) {
      if (token === "{") this.#item();
      else if (token === "`") this.#template(",`");
      else if (token === ">" || token === "/>") return token === ">" && !VOID_ELEMENT.test(name);
    }
    return false;
  }

  /** Writes the element whose `<` was just read. */
  #element(): void {
    this.#at--;
    this.code.write("[0");
    this.markup(true);
    this.code.write("]");
  }

  #item(): void {
    this.code.write(",[");
    this.#expression(true);
    this.code.write("]");
  }

  /** Copies code up to the brace that closes it. Generated pages hold megabytes of data, which names nothing. */
  #expression(omitsData = false): void {
    const first = this.#at;
    let [start, depth] = [this.#at, 1];
    for (let token = this.#next(IN_CODE); token; token = this.#next(IN_CODE)) {
      if (token === "{") depth++;
      if (token === "}") depth--;
      if (depth === 0) {
        const isOmitted = omitsData && start === first && isJson(this.text.slice(start, this.#at - 1));
        return isOmitted ? undefined : void this.code.copy(start, this.#at - 1);
      }
      if (token === "`") {
        this.code.copy(start, this.#at);
        this.#template();
        start = this.#at;
      } else if (token === "<") {
        this.code.copy(start, this.#at - 1);
        this.#element();
        start = this.#at;
      }
    }
    throw new Error("a brace is never closed");
  }

  /** Copies the rest of a template literal. */
  #template(opening = ""): void {
    this.code.write(opening);
    let start = this.#at;
    for (let token = this.#next(IN_TEMPLATE); token; token = this.#next(IN_TEMPLATE)) {
      if (token.startsWith("\\")) continue;
      this.code.copy(start, this.#at);
      if (token === "`") return;
      this.#expression();
      start = this.#at - 1;
    }
  }

  #next(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.#at;
    const match = pattern.exec(this.text);
    this.#at = match ? pattern.lastIndex : this.text.length;
    return match?.[0];
  }
}

/** Where the statements or the expression in braces at a position end. Nothing if a brace is never closed. */
export function endOfCode(text: string, start: number): number | undefined {
  try {
    return new JsxWriter(new Generated(text), text, start).skip();
  } catch {
    return undefined;
  }
}

/** Writes a statement for the elements and expressions of `markup`, which is the file with all else blanked. */
export function writeJsx(code: Generated, markup: string): void {
  code.write("[0");
  new JsxWriter(code, markup).markup(false);
  code.write("];");
}
