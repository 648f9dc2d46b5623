import { API } from "tsnative/async";
import { messageOf } from "../../../text/words.ts";
import { Parsed } from "../syntax/parsed.ts";
import type { Script } from "../../workspace.ts";
import { codeOf, virtualPath } from "./names.ts";

/** Known by its name on the other side of the worker. */
class CompilerStopped extends Error {
  override name = "CompilerStopped";
}

const HEARTBEAT_MS = 200;

/** The native compiler. It starts with the first request, and exits when its standard input closes, as at our death. */
export class CompilerProcess {
  readonly api = new API({ cwd: import.meta.dirname, useCaseSensitiveFileNames: true });

  /** Runs work that talks to the compiler. The client never settles a request that a dead compiler had taken. */
  async guard<Result>(work: () => Promise<Result>): Promise<Result> {
    const death = Promise.withResolvers<never>();
    const heartbeat = setInterval(() => this.check().catch(death.reject), HEARTBEAT_MS);
    try {
      return await Promise.race([work(), death.promise]);
    } catch (error) {
      await this.check();
      throw error;
    } finally {
      clearInterval(heartbeat);
    }
  }

  /** Parses a script on its own, which needs no program. The tree is only good while `read` runs. */
  async parse<Result>(file: string, script: Script, read: (parsed: Parsed) => Result): Promise<Result> {
    await using lease = await this.api.createSourceFile(virtualPath("", file, script), codeOf(script));
    return read(new Parsed(file, lease.sourceFile, script.text));
  }

  async check(): Promise<void> {
    await this.api.parseCommandLine([]).catch((cause) =>
      Promise.reject(new CompilerStopped(`the TypeScript compiler stopped (${messageOf(cause)})`))
    );
  }
}
