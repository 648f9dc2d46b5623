import { Buffer } from "node:buffer";
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import process from "node:process";
import { API } from "tsnative/async";
import type { AsyncTransportResponse } from "tsnative/async/transport";
import { Stopped } from "../../../async/worker_thread.ts";
import { Replies, type Reply, requestFrame } from "./frames.ts";

function executable(): string {
  const manifest = `@typescript/typescript-${process.platform}-${process.arch}/package.json`;
  const folder = dirname(createRequire(import.meta.url).resolve(manifest));
  return join(folder, "lib", process.platform === "win32" ? "tsc.exe" : "tsc");
}

/** The client only counts bytes for its timings, which are off. */
function response<Value>(value: Value): AsyncTransportResponse<Value> {
  return { value, bytesSent: 0, bytesReceived: 0 };
}

/**
 * The native compiler, which exits when its standard input closes, as at our death. It answers one request at a time.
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
  readonly #guarded = new Set<(reason: Stopped) => void>();
  #stopped?: Stopped;

  constructor() {
    const replies = new Replies();
    this.#child.stdout.on("data", (chunk: Buffer) => {
      for (const reply of replies.take(chunk)) this.#awaited.shift()?.(reply);
    });
    this.#child.stdin.on("error", ({ message }) => this.#stop(message));
    this.#child.on("error", ({ message }) => this.#stop(message));
    this.#child.on("exit", (code, signal) => this.#stop(signal ?? `exit code ${code}`));
  }

  /** Runs work that talks to the compiler. Its death fails the whole work, which might pass over one failed request. */
  async guard<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.#stopped) throw this.#stopped;
    const { promise: death, reject } = Promise.withResolvers<never>();
    this.#guarded.add(reject);
    return await Promise.race([work(), death]).finally(() => this.#guarded.delete(reject));
  }

  async #send(method: string, payload: Uint8Array): Promise<Buffer> {
    this.#child.stdin.write(requestFrame(method, payload));
    const reply = await new Promise<Reply>((resolve) => this.#awaited.push(resolve));
    if (reply.isError) throw new Error(reply.payload.toString());
    return reply.payload;
  }

  #stop(cause: string): void {
    this.#stopped ??= new Stopped(`the TypeScript compiler stopped (${cause})`);
    for (const fail of this.#guarded) fail(this.#stopped);
  }
}
