import { Buffer } from "node:buffer";
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { API } from "tsnative/async";
import type { AsyncTransportResponse } from "tsnative/async/transport";
import { StopSignal } from "../../../async/worker_thread.ts";
import { messageOf } from "../../../text/words.ts";
import { Replies, type Reply, requestFrame } from "./frames.ts";

/** The client does not export its search for the program, which also refuses one that another user has planted. */
function executable(): string {
  const require = createRequire(import.meta.url);
  const folder = dirname(require.resolve("tsnative/package.json"));
  return require(join(folder, "dist/api/nodeProcess.js")).getDefaultExePath();
}

/** The client only counts bytes for its timings, which are off. */
function response<Value>(value: Value): AsyncTransportResponse<Value> {
  return { value, bytesSent: 0, bytesReceived: 0 };
}

/**
 * The native compiler. It answers one request at a time, and exits when it then finds its input closed, as at our death.
 * The client's own connection would send syntax trees as Base64 in JSON, which takes twice as long.
 */
export class CompilerProcess {
  readonly api = new API({
    transport: {
      request: async (method, text) => response((await this.#send(method, Buffer.from(text))).toString()),
      requestBinary: async (method, bytes) => response(await this.#send(method, bytes)),
      close: () => void this.#child.stdin.end(),
    },
  });
  readonly #child = spawn(executable(), ["--api", "--useCaseSensitiveFileNames=true"], {
    cwd: import.meta.dirname,
    stdio: ["pipe", "pipe", "inherit"],
    windowsHide: true,
  });
  /** In the order of the requests. */
  readonly #awaited: ((reply: Reply) => void)[] = [];
  readonly #signal = new StopSignal();

  constructor() {
    const replies = new Replies();
    this.#child.stdout.on("data", (chunk: Buffer) => {
      try {
        for (const reply of replies.take(chunk)) this.#awaited.shift()?.(reply);
      } catch (error) {
        this.#stop(messageOf(error));
      }
    });
    this.#child.stdin.on("error", () => {/* Its exit follows, and tells the cause. */});
    this.#child.on("error", ({ message }) => this.#stop(message));
    this.#child.on("exit", (code, signal) => this.#stop(signal ?? `exit code ${code}`));
  }

  /**
   * Runs work that talks to the compiler, and fails at its death. The open requests then never settle, so that no
   * `catch` inside the work takes the death for the fault of one file.
   */
  guard<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#signal.guard(work);
  }

  async #send(method: string, payload: Uint8Array): Promise<Buffer> {
    this.#child.stdin.write(requestFrame(method, payload));
    const reply = await new Promise<Reply>((resolve) => this.#awaited.push(resolve));
    if (reply.isError) throw new Error(reply.payload.toString());
    return reply.payload;
  }

  #stop(cause: string): void {
    this.#signal.stop(`the TypeScript compiler stopped (${cause})`);
  }
}
