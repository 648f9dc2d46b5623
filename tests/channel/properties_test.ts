import { deepEqual, doesNotMatch, equal } from "node:assert/strict";
import fc from "fast-check";
import { requestsFor } from "../../lib/web/requests.ts";
import { withSocket } from "../support/explorer.ts";

/** What a slip in our own code would say, as opposed to a refusal that names its cause. */
const CRASH = /Cannot read propert|is not a function|is not iterable|undefined|TypeError/;

const word = fc.constantFrom(
  "core",
  "core/tax.ts",
  "core/tax.ts#withTax",
  "round",
  ".",
  "",
  "#",
  "../x",
  "--help",
  "HEAD",
  "__proto__",
  "a -> b",
  "\0",
);
const value = fc.oneof({ arbitrary: word, weight: 4 }, fc.jsonValue({ maxDepth: 2 }));
const inputOf = (keys) => fc.record(Object.fromEntries(keys.map((key) => [key, value])));

Deno.test("any socket message and any tool input gets an answer or a clear refusal", async () => {
  await using session = await withSocket();
  const { claude, page } = session;
  const requests = Object.entries(requestsFor({ current: {} }, "user")).map(([method, { schema }]) =>
    fc.tuple(fc.constant(method), inputOf(Object.keys(schema.shape)))
  );
  await fc.assert(
    fc.asyncProperty(fc.oneof(...requests, fc.tuple(fc.string(), fc.jsonValue())), async ([method, params]) => {
      await page.request(method, params).catch(({ message }) => doesNotMatch(message, CRASH));
    }),
    { seed: 20270102, numRuns: 400 },
  );
  const { tools } = await claude.client.listTools();
  const calls = tools.filter(({ name }) => name !== "open_explorer").flatMap((
    { name, inputSchema: { properties = {}, required = [] } },
  ) => [required, Object.keys(properties)].map((keys) => fc.tuple(fc.constant(name), inputOf(keys))));
  await fc.assert(
    fc.asyncProperty(
      fc.oneof(...calls),
      async ([name, input]) =>
        doesNotMatch((await claude.attempt(name, input)).text.replace(/received undefined/g, ""), CRASH),
    ),
    { seed: 20270102, numRuns: 300 },
  );
  equal((await page.request("callers", { symbol: "round" })).sites.length, 2);
  deepEqual(claude.errors, []);
});
