import { isUtf8 } from "node:buffer";
import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../text/words.ts";
import type { Repo } from "./repo.ts";
import { StateLock } from "./state.ts";
import { writeAtomically } from "./temporary.ts";

export type Loaded<Value> = { value: Value } | { problem: string };

type Parse<Value> = (text: string, action: string) => Value;

/** A folder of `<id>.json` files that others write too. Only a file that changed is parsed again. */
export class JsonFolder<Value> {
  readonly #known = new Map<string, { stamp: string; loaded: Loaded<Value> }>();

  constructor(
    readonly folder: string,
    private readonly noun: string,
    private readonly parse: Parse<Value>,
    private readonly mostBytes: number = Infinity,
  ) {}

  pathOf(id: string): string {
    return join(this.folder, `${id}.json`);
  }

  /** The same object as last time if the file is unchanged, and nothing if there is no such file. */
  read(id: string): Loaded<Value> | undefined {
    const stats = lstatSync(this.pathOf(id), { throwIfNoEntry: false });
    if (!stats) return undefined;
    const stamp = `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
    const known = this.#known.get(id);
    if (known?.stamp === stamp) return known.loaded;
    const action = `read ${this.noun} "${id}.json"`;
    let loaded: Loaded<Value>;
    try {
      if (!stats.isFile()) throw new Error(`Cannot ${action}: it is a link or otherwise not a regular file`);
      if (stats.size > this.mostBytes) throw new Error(`Cannot ${action}: it is larger than ${this.mostBytes} bytes`);
      const bytes = readFileSync(this.pathOf(id));
      if (!isUtf8(bytes)) throw new Error(`Cannot ${action}: it is not UTF-8; save it in that encoding`);
      loaded = { value: this.parse(new TextDecoder().decode(bytes), action) };
    } catch (error) {
      loaded = { problem: messageOf(error) };
    }
    this.#known.set(id, { stamp, loaded });
    return loaded;
  }

  /** Nothing for a file that is missing or damaged. */
  valueIn(id: string): Value | undefined {
    const loaded = this.read(id);
    return loaded && "value" in loaded ? loaded.value : undefined;
  }

  readAll(): Map<string, Loaded<Value>> {
    const names = lstatSync(this.folder, { throwIfNoEntry: false }) ? readdirSync(this.folder) : [];
    const all = new Map<string, Loaded<Value>>();
    for (const name of names.filter((name) => name.endsWith(".json") && !name.startsWith(".")).sort()) {
      const id = name.slice(0, -".json".length);
      const loaded = this.read(id);
      if (loaded) all.set(id, loaded);
    }
    for (const id of this.#known.keys()) if (!all.has(id)) this.#known.delete(id);
    return all;
  }
}

/** One JSON file in a repo's state folder, which all its processes share. */
export class StateFile<Value> {
  readonly #folder: JsonFolder<Value>;
  readonly #lock: StateLock;

  constructor(repo: Repo, private readonly name: string, parse: Parse<Value>) {
    this.#folder = new JsonFolder(repo.stateDir, "state", parse);
    this.#lock = new StateLock(repo, name);
  }

  read(): Value | undefined {
    return this.#folder.valueIn(this.name);
  }

  /** Reads, changes and writes it as one step, and returns the new value. */
  update(change: (old: Value | undefined) => Value | Promise<Value>): Promise<Value> {
    return this.#lock.run(async () => {
      const old = this.read();
      const value = await change(old);
      if (value !== old) await writeAtomically(this.#folder.pathOf(this.name), JSON.stringify(value));
      return value;
    });
  }
}
