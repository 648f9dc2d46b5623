import { equal } from "node:assert/strict";
import { CLIENT_SHAPES } from "./client_shapes.ts";
import { SERVER_SHAPES } from "./server_shapes.ts";
import { linesOf, surveyFiles } from "./support.ts";

for (const [name, { files, expected }] of Object.entries({ ...SERVER_SHAPES, ...CLIENT_SHAPES })) {
  Deno.test(name, async () => {
    const system = await surveyFiles(files);
    const caveats = system.caveats.filter((caveat) => !caveat.startsWith("The route of"));
    equal([...linesOf(system), ...caveats].join("\n"), expected.trim().replace(/^ +/gm, ""));
  });
}
