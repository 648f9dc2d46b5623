import { load } from "js-yaml";
import { parseJsonc } from "../text/jsonc.ts";
import { messageOf } from "../text/words.ts";
import type { Problem } from "../protocol/graph.ts";
import { ifReadable, Unreadable } from "../repo/mod.ts";
import { type JsonObject, objectOf } from "./json.ts";

/** A config's text, or nothing if there is no such file. It may throw `Unreadable`. */
type ReadConfig = (path: string) => string | undefined;

/** Reads each config file once, and keeps what was wrong with them. */
export class Configs {
  readonly problems: Problem[] = [];
  readonly #values = new Map<string, JsonObject | undefined>();

  constructor(private readonly read: ReadConfig) {}

  /** JSON with comments, or YAML. Of broken JSON, the part that can be made out still counts. */
  get(path: string): JsonObject | undefined {
    return this.#values.getOrInsertComputed(path, () => this.#load(path));
  }

  /** The text of a file that is only a help. One that cannot be read is empty. */
  text(path: string): string {
    return ifReadable(() => this.read(path)) ?? "";
  }

  report(file: string, message: string, line?: number): void {
    if (this.problems.some((known) => known.file === file && known.message === message)) return;
    this.problems.push({ file, message, ...line && { line } });
  }

  #load(path: string): JsonObject | undefined {
    try {
      const text = this.read(path);
      if (text === undefined) return undefined;
      return objectOf(/\.ya?ml$/.test(path) ? text.trim() && load(text) : this.#parseJson(path, text));
    } catch (error) {
      const reason = error instanceof Unreadable ? error.reason : messageOf(error).split("\n")[0];
      this.report(path, `Cannot read the file: ${reason}`);
      return {};
    }
  }

  #parseJson(path: string, text: string): unknown {
    const { value, fault } = parseJsonc(text);
    if (fault) this.report(path, `Cannot parse the JSON: ${fault.reason}`, fault.line);
    return value;
  }
}
