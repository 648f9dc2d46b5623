import { join, sep } from "node:path";
import type { Repo } from "./repo.ts";

/** The text of a file of the repo, without a byte order mark. The caller has checked that the file is listed. */
export async function readSource(repo: Repo, path: string): Promise<string> {
  const real = await Deno.realPath(join(repo.root, path));
  if (!real.startsWith(repo.root + sep)) throw new Error(`Cannot read "${path}": it leads outside the repo`);
  return new TextDecoder().decode(await Deno.readFile(real));
}
