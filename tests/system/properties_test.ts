import { deepEqual } from "node:assert/strict";
import fc from "fast-check";
import { LiveGraph } from "../../lib/graph/mod.ts";
import { languageOf } from "../../lib/languages/mod.ts";
import { Survey } from "../../lib/system/survey.ts";
import { updateBetween } from "../../lib/system/update.ts";
import { makeRepo } from "../support/repos.ts";
import { CLIENT_SHAPES } from "./client_shapes.ts";
import { SERVER_SHAPES } from "./server_shapes.ts";

Deno.test("a cut or mangled file of any language fails no survey, and leaves nothing behind", async () => {
  const shapes = Object.values({ ...SERVER_SHAPES, ...CLIENT_SHAPES });
  const files = shapes.flatMap(({ files }, at) =>
    Object.entries(files).map(([path, text]) => [`app${at}/${path}`, text])
  );
  using repo = makeRepo(Object.fromEntries(files), { git: false });
  using graph = new LiveGraph(repo, { mayBlock: true });
  const whole = updateBetween(undefined, { snapshot: await graph.current() });
  const survey = new Survey();
  const before = await survey.run(repo.root, whole);
  const code = files.filter(([path]) => languageOf(path));
  const cut = fc.tuple(fc.nat(2000), fc.nat(2000), fc.nat(20));
  for (
    const [round, cuts] of fc.sample(fc.array(cut, { minLength: code.length, maxLength: code.length }), {
      seed: 17,
      numRuns: 25,
    }).entries()
  ) {
    const mangled = code.map(([path, text], at) => {
      const [from, to, length] = cuts[at].map((number) => number % text.length);
      const changed = round % 2
        ? text.slice(0, from)
        : text.slice(0, from) + text.slice(to, to + length) + text.slice(from + length);
      return [path, { ...whole.get(path), version: String(round), text: changed }];
    });
    const { caveats } = await survey.run(repo.root, new Map(mangled));
    deepEqual(caveats.filter((caveat) => caveat.startsWith("Cannot")), []);
  }
  deepEqual(await survey.run(repo.root, whole), before);
});
