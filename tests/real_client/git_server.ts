import { execFileSync } from "node:child_process";

/** Serves a repo for cloning by git's smart HTTP protocol, since Claude Code takes no file URL for a marketplace. */
export function serveGit(root) {
  const uploadPack = (args, input?) =>
    execFileSync("git", ["upload-pack", "--stateless-rpc", ...args, root], { input, maxBuffer: 2 ** 28 });
  const respond = (kind, ...parts) =>
    new Response(new Blob(parts), { headers: { "content-type": `application/x-git-upload-pack-${kind}` } });
  const server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    async (request) =>
      request.method === "GET"
        ? respond("advertisement", "001e# service=git-upload-pack\n0000", uploadPack(["--advertise-refs"]))
        : respond("result", uploadPack([], await request.bytes())),
  );
  return {
    url: `http://127.0.0.1:${server.addr.port}/codebase-explorer.git`,
    [Symbol.asyncDispose]: () => server.shutdown(),
  };
}
