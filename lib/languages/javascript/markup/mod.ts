import { once } from "../../../async/serial.ts";
import { nameOf } from "../../../protocol/paths.ts";
import { blank, hasWord } from "../../../text/lines.ts";
import { messageOf } from "../../../text/words.ts";
import { type Embedded, FRONTMATTER } from "../embedded.ts";
import { isHtml } from "../file_kinds.ts";
import type { AngularClass } from "./angular_classes.ts";
import { Generated, isIdentifier } from "./generated.ts";
import { addStores } from "./svelte_stores.ts";

/** The code that stands for a file's markup, or why there is none. */
export interface Markup {
  generated?: Generated;
  markupFailure?: string;
  /** The classes of other files that an Angular template uses. */
  classes?: AngularClass[];
}

const loadVue = once(() => import("./vue.ts"));
const loadSvelte = once(() => import("./svelte.ts"));
const loadHtml = once(() => import("./html.ts"));
const loadJsx = once(() => import("./jsx.ts"));

/** Each parser loads with the first file of its kind. */
async function writeStatements(path: string, code: Generated, { text, markup }: Embedded): Promise<void> {
  if (path.endsWith(".vue")) return (await loadVue()).writeTemplate(code, text);
  if (path.endsWith(".svelte")) return (await loadSvelte()).writeTemplate(code);
  if (isHtml(path)) return (await loadHtml()).writeHandlers(code);
  (await loadJsx()).writeJsx(code, markup ?? code.source.replace(new RegExp(FRONTMATTER), blank));
}

/** A component is named after its file, unless that name means something else in it. */
function componentName(path: string, code: string): string {
  const name = nameOf(path).replace(/\.\w+$/, "").replace(/(?:^|[-.])(\w)/g, (_, first: string) => first.toUpperCase());
  return isIdentifier(name) && !hasWord(code, name) ? name : "";
}

/** Makes a function of a component's markup. Where its script exports no default, that function is the component. */
export async function markupOf(path: string, source: string, embedded: Embedded): Promise<Markup> {
  const statements = new Generated(source, embedded.text.length);
  let markupFailure: string | undefined;
  try {
    await writeStatements(path, statements, embedded);
  } catch (error) {
    markupFailure = messageOf(error).split("\n")[0];
  }
  const isComponent = !isHtml(path) && !/\bexport\s+default\b|\bas\s+default\b/.test(embedded.text);
  const name = isComponent ? componentName(path, embedded.text + statements.text) : "";
  const stores = path.endsWith(".svelte") ? addStores(statements, embedded.text) : "";
  const generated = new Generated(source, embedded.text.length).write(`\n;${stores}`).quote("", 0)
    .write(`${isComponent ? "export default " : "void "}async function ${name}(this: any) {`);
  if (!markupFailure) generated.append(statements);
  return { generated: generated.write("\n").quote("}", Math.max(source.trimEnd().length - 2, 0)), markupFailure };
}
