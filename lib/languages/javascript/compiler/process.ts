import { API } from "tsnative/async";
import { Stopped } from "../../../async/worker_thread.ts";
import { messageOf } from "../../../text/words.ts";
import type { SourceFile } from "../../workspace.ts";
import { Parsed } from "../syntax/parsed.ts";
import { virtualPath } from "./names.ts";
import { scriptOf } from "./scripts.ts";

const HEARTBEAT_MS = 200;

/** The native compiler. It starts with the first request, and exits when its standard input closes, as at our death. */
export class CompilerProcess {
  readonly api = new API({ cwd: import.meta.dirname, useCaseSensitiveFileNames: true });
  readonly #pending = new Set<(reason: unknown) => void>();
  #heartbeat?: ReturnType<typeof setInterval>;

  /** Runs work that talks to the compiler. The client never settles a request that a dead compiler had taken. */
  async guard<Result>(work: () => Promise<Result>): Promise<Result> {
    const { promise: death, reject } = Promise.withResolvers<never>();
    if (this.#pending.add(reject).size === 1) {
      const failAll = (reason: unknown): void => this.#pending.forEach((fail) => fail(reason));
      this.#heartbeat = setInterval(() => this.check().catch(failAll), HEARTBEAT_MS);
    }
    try {
      return await Promise.race([work(), death]);
    } catch (error) {
      await this.check();
      throw error;
    } finally {
      this.#pending.delete(reject);
      if (this.#pending.size === 0) clearInterval(this.#heartbeat);
    }
  }

  /** Parses a script on its own, which needs no program. The tree is only good while `read` runs. */
  parse<Result>(file: string, source: SourceFile, read: (parsed: Parsed) => Result): Promise<Result> {
    return this.guard(async () => {
      const script = await scriptOf(file, source);
      await using lease = await this.api.createSourceFile(virtualPath("", file, script), script.code.text);
      return read(new Parsed(file, lease.sourceFile, script));
    });
  }

  async check(): Promise<void> {
    await this.api.parseCommandLine([]).catch((cause) =>
      Promise.reject(new Stopped(`the TypeScript compiler stopped (${messageOf(cause)})`))
    );
  }
}
