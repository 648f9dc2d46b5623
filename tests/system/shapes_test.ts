import { deepEqual, equal } from "node:assert/strict";
import { CLIENT_SHAPES } from "./client_shapes.ts";
import { SERVER_SHAPES } from "./server_shapes.ts";
import { linesOf, surveyFiles } from "./support.ts";

Deno.test("a handler is the last of a list of middleware, or a field of the options", async () => {
  const { routes } = await surveyFiles({
    "app.js": `const app = require("express")(); const fastify = require("fastify")();
      function signedIn() {} function list() {} function save() {}
      app.get("/listed", [signedIn, list]);
      app.put("/wrapped", require("guard")(save, [signedIn]));
      fastify.post("/options", { preHandler: signedIn, handler: save });`,
  });
  deepEqual(routes.map(({ handler }) => handler.name), ["list", "save", "save"]);
});

for (const [name, { files, expected }] of Object.entries({ ...SERVER_SHAPES, ...CLIENT_SHAPES })) {
  Deno.test(name, async () => {
    const system = await surveyFiles(files);
    const caveats = system.caveats.filter((caveat) => !caveat.startsWith("The route of"));
    equal([...linesOf(system), ...caveats].join("\n"), expected.trim().replace(/^ +/gm, ""));
  });
}
