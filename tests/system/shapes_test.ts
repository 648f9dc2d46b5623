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

Deno.test("a route at the root is declared where its helper is called", async () => {
  const { routes } = await surveyFiles({
    "app.js": `const app = require("express")(); const get = (path, handler) => app.get(path, handler);
      get("/", home);`,
  });
  deepEqual(routes.map(({ line }) => line), [2]);
});

Deno.test("a path in Go's url.URL needs no leading slash", async () => {
  const { routes, services } = await surveyFiles({
    "go.mod": "module example.com/app",
    "main.go": `package main
import ("net/http"; "net/url")
func main() {
  http.HandleFunc("GET /items", nil)
  own := url.URL{Scheme: "http", Host: "localhost:8080", Path: "items"}
  http.Get(own.String())
  outside := url.URL{Scheme: "https", Host: "api.weather.gov", Path: "points"}
  http.Get(outside.String())
}`,
  });
  deepEqual(routes[0].clients.map(({ line }) => line), [6]);
  deepEqual(services.map(({ name }) => name), ["api.weather.gov"]);
});

for (const [name, { files, expected }] of Object.entries({ ...SERVER_SHAPES, ...CLIENT_SHAPES })) {
  Deno.test(name, async () => {
    const system = await surveyFiles(files);
    const caveats = system.caveats.filter((caveat) => !caveat.startsWith("The route of"));
    equal([...linesOf(system), ...caveats].join("\n"), expected.trim().replace(/^ +/gm, ""));
  });
}
