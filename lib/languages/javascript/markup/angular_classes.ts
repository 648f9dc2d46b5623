/** A class with one of Angular's decorators that a template can use, or that has a template. */
export interface AngularClass {
  file: string;
  name: string;
  isDefault: boolean;
  /** Of a component or a directive. */
  selector?: string;
  /** The name of a pipe. */
  pipe?: string;
  templateUrl?: string;
  template?: Template;
  /** Its `host` bindings, as the template of one element. */
  host?: Template;
}

export interface Template {
  /** Where the text is in its file. */
  start: number;
  text: string;
}

const STRING = String.raw`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\`(?:\\[^]|[^\`\\])*\``;
const COMMENT = String.raw`\/\/.*|\/\*[^]*?\*\/`;
const DECORATOR = /^[ \t]*(?:export\s+)?@(Component|Directive|Pipe)\s*\(/gm;
const TEXT_FIELD = String.raw`\b(selector|name|templateUrl|template)\s*:\s*(?:\/\*.*?\*\/\s*)?(${STRING})`;
const HOST_FIELD = String.raw`\bhost\s*:\s*\{(?:${STRING}|${COMMENT}|[^"'\`{}/])*\}`;
const CLASS = String.raw`(\bdefault\s+)?\bclass\s+([\w$]+)`;
/** A decorator's fields, and the class that ends it. Other strings and comments are matched to be passed over. */
const FIELD = new RegExp([TEXT_FIELD, HOST_FIELD, CLASS, STRING, COMMENT].join("|"), "g");
const BINDING = new RegExp(String.raw`["']([[(][^"'\n]*)["'](\s*):(\s*(?:"[^"]*"|'[^']*'))|[^]`, "g");

/** Turns `host: { "(click)": "go()" }` into `<br (click)="go()">`, with each expression where it was. */
function hostElement(field: string): string {
  const attributes = field.replace(BINDING, (_, name, space, value) => name ? ` ${name} ${space}=${value}` : " ");
  return `<br${attributes.slice(3, -1)}>`;
}

/** Angular's compiler also needs these fields to be constants, and nearly all are written as plain strings. */
export function angularClassesIn(file: string, text: string): AngularClass[] {
  if (!text.includes("@angular/core")) return [];
  return [...text.matchAll(DECORATOR)].flatMap(({ index: start, 1: decorator }, at, decorators) => {
    const found: AngularClass = { file, name: "", isDefault: false };
    const fields = text.slice(start, decorators[at + 1]?.index).matchAll(FIELD);
    for (const { index, 0: all, 1: key, 2: quoted, 3: isDefault, 4: name } of fields) {
      if (name) return [{ ...found, name, isDefault: isDefault !== undefined }];
      const end = start + index + all.length - 1;
      if (key === "template") found.template ??= { start: end - quoted.length + 2, text: quoted.slice(1, -1) };
      else if (all.startsWith("host")) found.host ??= { start: start + index, text: hostElement(all) };
      else if (key === "selector" || key === "templateUrl") found[key] ??= quoted.slice(1, -1);
      else if (key === "name" && decorator === "Pipe") found.pipe ??= quoted.slice(1, -1);
    }
    return [];
  });
}
