const many = (amount, entry) => Object.fromEntries(Array.from({ length: amount }, (_, at) => entry(at)));

/** A small product: a React client, an Express server, PostgreSQL and Redis. */
export const PRODUCT = {
  "package.json": JSON.stringify({ dependencies: { express: "5", pg: "8", react: "19", redis: "5" } }),
  "web/package.json": JSON.stringify({ description: "The <b>shop</b> window. It is made with React." }),
  ...many(6, (at) => [
    `web/Page${at}.tsx`,
    `export function Page${at}() {\n  return <button onClick={() => fetch("/api/items/${at}")} />;\n}\n`,
  ]),
  "api/README.md": "# API\n\n[![build](b.svg)](ci)\n\nAnswers the `web` app. See below.\n",
  "api/app.ts": `import express from "express";
${Array.from({ length: 4 }, (_, at) => `import { find${at} } from "../store/find${at}";`).join("\n")}
export const app = express();
app.get("/api/items/:id", (request, response) => response.json([find0(), find1(), find2(), find3()]));
`,
  ...many(3, (at) => [
    `api/extra${at}.ts`,
    `import { app } from "./app";\nimport { cache } from "../store/index";\napp.get("/api/x${at}", () => cache.get("x"));\n`,
  ]),
  "store/index.ts": `/** Keeps the orders. */

import { Pool } from "pg";
import { createClient } from "redis";
export const pool = new Pool();
export const cache = createClient();
`,
  ...many(4, (at) => [
    `store/find${at}.ts`,
    `import { pool } from "./index";\nexport const find${at} = () => pool.query("select ${at}");\n`,
  ]),
  "scripts/seed.js": "console.log(1);\n",
  "scripts/clean.js": "console.log(2);\n",
  "release.js": "console.log(3);\n",
};
