import { Buffer } from "node:buffer";
import { spawn } from "node:child_process";
import { fileURLToPath, pathToFileURL } from "node:url";
import { z } from "zod";

const Message = z.object({
  id: z.union([z.number(), z.string()]).optional(),
  method: z.string().optional(),
  params: z.object({ items: z.array(z.unknown()).optional() }).optional().catch(undefined),
  result: z.unknown().optional(),
});
const Locations = z.array(z.object({ uri: z.string(), range: z.object({ start: z.object({ line: z.number() }) }) }));

/** As much of a language server's client as it takes to ask for definitions. */
export class LanguageServer implements Disposable {
  readonly #process;
  readonly #waiting = new Map<number | string, PromiseWithResolvers<unknown>>();
  #unread = Buffer.alloc(0);

  constructor([program, ...args]: string[], private readonly root: string) {
    this.#process = spawn(program, args, { cwd: root, stdio: ["pipe", "pipe", "ignore"] });
    this.#process.stdout.on("data", (chunk) => this.#receive(chunk));
    this.#process.on("close", () => this.#waiting.forEach(({ reject }) => reject(new Error(`${program} has ended`))));
  }

  async start(): Promise<void> {
    const uri = pathToFileURL(this.root).href;
    await this.#request("initialize", { rootUri: uri, workspaceFolders: [{ uri, name: "repo" }], capabilities: {} });
    this.#send({ method: "initialized", params: {} });
    this.#send({ method: "workspace/didChangeConfiguration", params: { settings: {} } });
  }

  /** For each position in a file, every definition as `path:line`. */
  async definitions(path: string, text: string, positions: { line: number; character: number }[]): Promise<string[][]> {
    const textDocument = { uri: pathToFileURL(path).href };
    const opened = { ...textDocument, languageId: "python", version: 1, text };
    this.#send({ method: "textDocument/didOpen", params: { textDocument: opened } });
    const answers = await Promise.all(
      positions.map((position) => this.#request("textDocument/definition", { textDocument, position })),
    );
    return answers.map((answer) =>
      Locations.catch([]).parse(answer).map(({ uri, range }) => `${fileURLToPath(uri)}:${range.start.line + 1}`)
    );
  }

  #request(method: string, params: unknown): Promise<unknown> {
    const [id, answer] = [this.#waiting.size, Promise.withResolvers()];
    this.#waiting.set(id, answer);
    this.#send({ id, method, params });
    return answer.promise;
  }

  #send(message: object): void {
    const body = JSON.stringify({ jsonrpc: "2.0", ...message });
    this.#process.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  }

  #receive(chunk: Buffer): void {
    this.#unread = Buffer.concat([this.#unread, chunk]);
    for (;;) {
      const start = this.#unread.indexOf("\r\n\r\n") + 4;
      const end = start + Number(/Content-Length: (\d+)/i.exec(this.#unread.toString("latin1", 0, start))?.[1]);
      if (!(end <= this.#unread.length)) return;
      const { id, method, params, result } = Message.parse(JSON.parse(this.#unread.toString("utf8", start, end)));
      this.#unread = this.#unread.subarray(end);
      if (id === undefined) continue;
      if (method) this.#send({ id, result: params?.items?.map(() => ({})) ?? null });
      else this.#waiting.get(id)?.resolve(result);
    }
  }

  [Symbol.dispose](): void {
    this.#process.kill();
  }
}
