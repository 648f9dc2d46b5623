/** An Express server with a mounted router, a Next.js route file, and a client that requests both. */
export const STORE_APP = {
  "package.json": JSON.stringify({ name: "store", dependencies: { express: "5", next: "15" } }),
  "server/prefix.ts": 'export const PREFIX = "/api/items";\n',
  "server/main.ts": `import express from "express";
import { items } from "./items.ts";
import { PREFIX } from "./prefix.ts";

const app = express();
app.use(PREFIX, items);
app.listen(3000);
`,
  "server/items.ts": `import { Router } from "express";
import { findItem, removeItem } from "./store.ts";

export function showItem(request, response) {
  response.json(findItem(request.params.id));
}

export const items = Router();
items.get("/:id", showItem);
items.delete("/:id", (request, response) => {
  removeItem(request.params.id);
  response.end();
});
`,
  "server/store.ts": `export function findItem(id: string) {
  return { id };
}

export function removeItem(id: string) {
  return findItem(id);
}
`,
  "app/api/orders/route.ts": `import { findItem } from "../../../server/store.ts";

export function POST() {
  return Response.json(findItem("tea"));
}
`,
  "web/client.ts": `export function loadItem(id: string) {
  return fetch(\`/api/items/\${id}\`);
}

export function order() {
  return fetch("/api/orders", { method: "POST" });
}

export function refund() {
  return fetch("/api/orders", { method: "DELETE" });
}
`,
  "web/beacon.ts": "export function report(url: string) {\n  return fetch(url);\n}\n",
};
