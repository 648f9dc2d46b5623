const SERVER = `import express from "express";
  const app = express();
  app.get("/api/items", list).post("/api/items", add).get("/api/items/new", form);
  app.get("/api/items/:id", read).put("/api/items/:id", save);`;

/** What `linesOf` gives for the server's routes, with these clients in the order of the routes' names. */
function served(list = "", add = "", form = "", read = "", save = "") {
  const names = [
    "GET /api/items",
    "POST /api/items",
    "GET /api/items/new",
    "GET /api/items/{id}",
    "PUT /api/items/{id}",
  ];
  return [list, add, form, read, save].map((clients, at) =>
    [names[at], ...clients.split(" ").filter(Boolean)].join(" ← ")
  ).join("\n");
}

export const CLIENT_SHAPES = {
  "a client library that is not read is a caveat": {
    files: {
      "go.mod": "module example.com/app",
      "a.go": `package app
import "github.com/go-resty/resty/v2"
func List() { resty.New().R().Get("https://example.com/items") }`,
      "b.py": "import pycurl",
      "c.ts": `import wretch from "wretch"; wretch("/items").get();`,
    },
    expected: `
      The requests of github.com/go-resty/resty/v2 are not read. See a.go.
      The requests of pycurl are not read. See b.py.
      The requests of wretch are not read. See c.ts.`,
  },
  "a dev server's proxy, a rewrite and a bundler's placeholder change where a request goes": {
    files: {
      "server.ts": SERVER,
      "vite/vite.config.ts": `import { defineConfig } from "vite";
        export default defineConfig(() => ({ define: { __API__: JSON.stringify("/api") }, server: { proxy: {
          "/backend": { target: "http://localhost:4000", rewrite: (path) => path.replace(/^\\/backend/, "/api") },
          "^/(maps|tiles)/": "https://maps.example.com",
        } } }));`,
      "vite/a.ts": `export const read = (id) => fetch(\`/backend/items/\${id}\`);
        fetch("/tiles/1"); fetch("/backend/itmes");
        fetch(\`\${__API__}/items/new\`);`,
      "next/next.config.js": `module.exports = require("plugin")({ async rewrites() {
          return { fallback: [{ source: "/v1/:rest*", destination: \`\${process.env.API}/api/:rest*\` }] };
        } });`,
      "next/b.ts": `fetch("/v1/items?all=1");`,
      "nuxt/nuxt.config.ts": `export default { routeRules: { "/p/**": { proxy: "http://api:4000/api/**" } } };`,
      "nuxt/c.ts": `$fetch("/p/items", { method: "POST" });`,
      "ng/proxy.conf.json": `{ "/x/**": { "target": "http://127.0.0.1:4000/api", "pathRewrite": { "^/x": "" } } }`,
      "ng/d.ts": `fetch("/x/items/1", { method: "PUT" });`,
    },
    expected: `${served("next/b.ts:1", "nuxt/c.ts:1", "vite/a.ts:3", "vite/a.ts:1", "ng/d.ts:1")}
      unmatched GET /api/itmes vite/a.ts:2
      outside maps.example.com vite/a.ts:2`,
  },
  "a rewrite of Next.js fits by its parameters' patterns, under the base path, and only for sure without conditions": {
    files: {
      "server.ts": SERVER,
      "next.config.js": String.raw`module.exports = { basePath: "/app", rewrites: async () => [
          { source: "/old/:id(\\d+)", destination: "http://localhost:4000/api/items/:id" },
          { source: "/old/:name((?!gone).*)", destination: "http://localhost:4000/api/items/new" },
          { source: "/all", missing: [{ type: "cookie", key: "a" }], destination: "http://localhost:4000/api/items" },
          { source: "/v:version/:rest+", basePath: false, destination: "http://localhost:4000/api/:rest+" },
        ] };`,
      "a.js": `fetch("/app/old/12");
        fetch("/app/old/form");
        fetch("/app/all");
        fetch("/v2/items", { method: "POST" });
        export const read = (id) => fetch(\`/app/old/\${id}\`);`,
    },
    expected: `${served("", "a.js:4", "a.js:2", "a.js:1 a.js:5")}
      unresolved a.js:3`,
  },
  "a rewrite in beforeFiles beats a route, and a request may spell Nuxt's base URL": {
    files: {
      "server.ts": SERVER,
      "next/next.config.js": `module.exports = { rewrites: async () => ({
          afterFiles: [{ source: "/api/items/new", destination: "/api/items" }],
          beforeFiles: [{ source: "/api/items", destination: "/api/items/1" }],
        }) };`,
      "next/a.js": `fetch("/api/items");\nfetch("/api/items/new");`,
      "nuxt/nuxt.config.ts": `export default { app: { baseURL: "/shop/" } };`,
      "nuxt/a.js": `fetch("/shop/api/items");`,
    },
    expected: served("nuxt/a.js:1", "", "next/a.js:2", "next/a.js:1"),
  },
  "aiohttp drops the path of its base before a leading slash, and httpx keeps it": {
    files: {
      "server.ts": SERVER,
      "a.py": `import aiohttp, httpx
session = aiohttp.ClientSession("http://localhost/api/")
session.get("/api/items")
session.post("items")
httpx.Client(base_url="http://localhost/api/").get("/items/new")`,
    },
    expected: served("a.py:3", "a.py:4", "a.py:5"),
  },
  "a file that the repo lacks may be built, unless it is asked of the API": {
    files: { "server.ts": SERVER, "a.js": `fetch("/world.json");\nfetch("/api/world.json");` },
    expected: `${served()}
      unmatched GET /api/world.json a.js:2
      unresolved a.js:1`,
  },
  "where a rewrite's source cannot be read, its requests are a caveat": {
    files: {
      "server.ts": SERVER,
      "next.config.js": String.raw`module.exports = { rewrites: () => [
          { source: "/a/:ids(\\d+)*", destination: "/api/items" },
          { source: "/b/((?!(?:x|y(?:z))/).*)", destination: "/api/items" },
          { source: "/c{-:id}?", destination: "/api/items" },
        ] };`,
      "a.js": `fetch("/a/1/x");\nfetch("/b/w");\nfetch("/c-1");\nfetch("/d");`,
    },
    expected: `${served()}\nunmatched GET /d a.js:4\nunresolved a.js:1\nunresolved a.js:2\nunresolved a.js:3`,
  },
  "ky and ofetch each join a base URL in their own way, and Nuxt's useFetch may have its own client": {
    files: {
      "server.ts": SERVER,
      "ky.ts": `import ky from "ky";
        ky.get("/api/items", { baseUrl: "http://localhost:4000/other/" });
        ky.post("items", { baseUrl: "/api/page" });
        ky.get("/new", { baseUrl: "http://localhost:4000/api/", prefix: "items" });`,
      "nuxt.ts": `const api = $fetch.create({ baseURL: "/api" });
        api("/api/items");
        useFetch("/items/1", { $fetch: api });`,
      "use.ts": `export const useApi = createUseFetch({ baseURL: "/api" });\nuseApi("/items/1", { method: "PUT" });`,
    },
    expected: served("ky.ts:2 nuxt.ts:2", "ky.ts:3", "ky.ts:4", "nuxt.ts:3", "use.ts:2"),
  },
  "requests whose start a proxy takes off reach their routes, and not the one for all other paths": {
    files: {
      "server.js": `const app = require("express")();
        app.get("/users", list).get("/users/:id", read).post("/tokens", add).all(/(.+)/, notFound);`,
      "a.js": `const call = (path, method) => fetch(\`/api/\${path}\`, { method });
        call("users");
        call("users/1");
        call("tokens", "POST");
        call("other");`,
    },
    expected: `
      POST /tokens ← a.js:4
      GET /users ← a.js:2
      GET /users/{id} ← a.js:3
      ANY /{value}
      unresolved a.js:5`,
  },
  "a request passes through a library's wrapper, a context that holds a function, and Angular's resource": {
    files: {
      "server.ts": SERVER,
      "a.js": `import retry from "fetch-retry"; import { memoize } from "lodash";
        const send = (path) => retry((url) => fetch(url))("/api" + path);
        send("/items");
        const load = memoize((path) => fetch(path));
        load("/api/items/1");
        fetch(["/api", "items", "new"].reduce((all, part, at) => at === 0 ? part : all + "/" + part, ""));`,
      "context.jsx": `import { createContext, useContext, useRef } from "react";
        const Context = createContext();
        const make = (base) => (path, options) => fetch(base + path, options);
        export const Provider = () => <Context.Provider value={useRef(make("/api")).current} />;
        export const useApi = () => useContext(Context);`,
      "b.js": `import { useApi } from "./context"; export const add = () => useApi()("/items", { method: "POST" });`,
      "d.js": `import useSWR from "swr"; useSWR("/api/items", { refreshInterval: 1 });`,
      "c.ts":
        `import { httpResource } from "@angular/common/http"; httpResource(() => ({ url: "/api/items/1", method: "PUT" }));`,
    },
    expected: served("a.js:3 d.js:1", "b.js:1", "a.js:6", "a.js:5", "c.ts:1"),
  },
  "SWR takes the fetcher of its options, or else that of the app": {
    files: {
      "server.ts": SERVER,
      "a.js": `import useSWR from "swr"; export const useItems = () => useSWR("/items");
        useSWR("new", { fetcher: (key) => fetch("/api/items/" + key) });`,
      "b.js": `import useSWR from "swr"; export const useItem = (id) => useSWR("/items/" + id, null);`,
      "app.jsx": `import { SWRConfig } from "swr"; import { useItem } from "./b";
        export const Item = () => useItem(1);
        export default () => <SWRConfig value={{ fetcher: (path) => fetch("/api" + path) }} />;`,
    },
    expected: served("a.js:1", "", "a.js:2", "b.js:1"),
  },
  "a request that may go to another program is not called unmatched": {
    files: {
      "server.ts": SERVER,
      "vite.config.ts": `export default { server: { proxy: {
          "/geo": { target: process.env.GEO_URL, rewrite: (path) => path.replace(/^\\/geo/, "") },
          "/files": "http://minio:9000", "/db": "https://bot:12/34@db.example.com", "/api": "http://api:4000",
        } } };`,
      "a.js": `fetch("/api/itmes");
        fetch("/geo/search");
        fetch("/files/a");
        fetch("/db/a");
        require("http").request({ socketPath: "/run/app.sock", path: "/jobs" });`,
    },
    expected: `${served()}
      unmatched GET /api/itmes a.js:1
      ${[2, 3, 4, 5].map((line) => `unresolved a.js:${line}`).join("\n")}`,
  },
  "a bundler's placeholder that stands for code is an unknown base": {
    files: {
      "server.ts": `${SERVER} app.all("/api/*", notFound);`,
      "vite.config.ts": `import { need } from "settings";
        export default { define: { __SITE__: "window.location.origin", __API__: need("API_URL") } };`,
      "a.ts": "fetch(`${__SITE__}/api/items`);\nfetch(`${__API__}/api/items/1`);",
    },
    expected: `${served("a.ts:1", "", "", "a.ts:2")}\nANY /api/{path}`,
  },
  "one call that adds or saves, in a script whose name looks like a chunk's": {
    files: {
      "server.ts": SERVER,
      "static/item-editForm.js": `export function saveOrAddItem(id, { title, description, price }) {
        const body = JSON.stringify({ title, description, price, changed: Date.now() });
        return fetch(\`/api/items/\${id ?? ""}\`, { method: id ? "PUT" : "POST", body, credentials: "include" });
        }`,
    },
    expected: served("", "static/item-editForm.js:3", "", "", "static/item-editForm.js:3"),
  },
  "a script that is too large to be the product's own is a caveat": {
    files: { "server.ts": SERVER, "app.js": `$.get("/api/items");\n${"// A line of the script.\n".repeat(13_000)}` },
    expected: `${served()}\nNot searched, as that looks like a copy of a library: app.js.`,
  },
  "a Python class that runs the constructor of each base by name": {
    files: {
      "server.ts": SERVER,
      "a.py": `import requests
class Described:
    def __init__(self, manual): self.manual = manual
class Client:
    def __init__(self, base): self.base = base
class Items(Client, Described):
    def __init__(self):
        Client.__init__(self, "http://localhost/api")
        Described.__init__(self, "https://docs.example.org")
    def all(self): return requests.get(self.base + "/items")`,
    },
    expected: served("a.py:10"),
  },
  "the clients of Node, Nest and Python's own library, and one that a library wraps": {
    files: {
      "server.ts": SERVER,
      "a.ts": `import { request } from "node:https"; import axios from "axios"; import limited from "axios-rate-limit";
        import { HttpService } from "@nestjs/axios";
        request({ hostname: "one.example.com", path: "/x" }); request({ port: 80, path: "/api/items", method: "POST" });
        limited(axios.create({ baseURL: "/api" }), { maxRPS: 1 }).get("items");
        export class Items { constructor(private http: HttpService) {} form() { this.http.get("/api/items/new"); } }
        global.fetch("/api/items/1");`,
      "b.py": `import http.client, urllib3
http.client.HTTPSConnection("two.example.com").request("GET", "/x")
urllib3.PoolManager().request("PUT", "http://localhost/api/items/1")`,
    },
    expected: `${served("a.ts:4", "a.ts:3", "a.ts:5", "a.ts:6", "b.py:3")}
      outside one.example.com a.ts:3
      outside two.example.com b.py:2`,
  },
  "a route for any path gets no request that is unknown, or that may reach another": {
    files: {
      "server.ts": `${SERVER} app.get("/*", page).get("/items", page);`,
      "a.ts": `export const any = (name) => fetch(\`/\${name}\`);
        export const some = (ok) => fetch(ok ? "/api/items" : "");
        export const vague = (base) => fetch(\`\${base}/items\`);`,
      "static/assets/page-Cie_zTqS.js": `fetch("/api/items");${"a();".repeat(50)}`,
    },
    expected: `${served("a.ts:2")}
      GET /items
      GET /{path}
      unresolved a.ts:1
      unresolved a.ts:3`,
  },
  "a client that a caller gives, jQuery's `type`, a hole that picks a route, and a bare path outside a browser": {
    files: {
      "server.ts": `${SERVER} app.get("/api/items/old", form);`,
      "a.ts": `import axios from "axios"; import $ from "jquery";
        function list(api) { return api.get("/items"); }
        list(axios.create({ baseURL: "/api" }));
        $.ajax({ url: "/api/items", type: "POST" });
        const show = (view) => fetch(\`/api/items/\${view}\`);
        show("new"); show("old");
        export const some = (view) => show(view);`,
      "b.py": 'import requests\nrequests.get("/gone")',
    },
    expected: `
      GET /api/items ← a.ts:2
      POST /api/items ← a.ts:4
      GET /api/items/new ← a.ts:6
      GET /api/items/old ← a.ts:6
      GET /api/items/{id}
      PUT /api/items/{id}
      unresolved a.ts:7
      unresolved b.py:2`,
  },
  "an empty default is neither an id nor, on a server, the start of a URL": {
    files: {
      "server.ts": `import "./notify.ts"; ${SERVER}`,
      "notify.ts": `const settings = { url: "" }; fetch(\`\${settings.url}/message\`);`,
      "a.ts": `export const read = (item) => fetch(\`/api/items/\${item.id ?? ""}\`);`,
    },
    expected: `${served("", "", "", "a.ts:1")}
      unresolved notify.ts:1`,
  },
  "the page's query is no id": {
    files: {
      "server.ts": SERVER,
      "a.ts": `fetch("/api/items/" + (location.search || ""));\nfetch("/api/items/" + window.location.search);`,
    },
    expected: served("a.ts:1 a.ts:2"),
  },
  "a long function that gives a URL inside an object": {
    files: {
      "server.ts": SERVER,
      "a.ts": `function prepare(path) { ${"log(path);".repeat(100)} return { url: "/api" + path }; }
        const send = (path) => fetch(prepare(path).url);
        send("/items");`,
    },
    expected: served("a.ts:3"),
  },
  "hooks, ky, SWR and a component that is given a URL": {
    files: {
      "server.ts": SERVER,
      "a.tsx": `import ky from "ky"; import useSWR from "swr"; import { useMutation } from "@tanstack/react-query";
        const api = ky.create({ prefixUrl: "/api" }).extend({ retry: 1 });
        const useSave = (path) => useMutation({ mutationFn: (json) => api.put(path, { json }) });
        const Form = ({ action }) => <form onSubmit={() => api(action, { method: "post" })} />;
        export function Page({ id }) {
          useSWR(id ? \`/api/items/\${id}\` : null, (url) => fetch(url));
          useSave(\`items/\${id}\`);
          return <Form action="items" />;
        }`,
    },
    expected: served("", "a.tsx:8", "", "a.tsx:6", "a.tsx:7"),
  },
  "a function that lacks only an id counts once, unless a caller picks another route": {
    files: {
      "server.ts": SERVER,
      "a.ts": `const load = (id) => fetch(\`/api/items/\${id}\`);
        load("7");
        load("new");
        export const save = (item) => fetch(item.id ? \`/api/items/\${item.id}\` : "/api/items", { method: item.id ? "PUT" : "POST" });`,
    },
    expected: served("", "a.ts:4", "a.ts:3", "a.ts:1", "a.ts:4"),
  },
  "a client that is handed to a class or a factory, by an interface or by Angular": {
    files: {
      "server.ts": SERVER,
      "a.ts": `import axios from "axios"; import { HttpClient } from "@angular/common/http";
        class Items { constructor(private http: Requests) {}
          list() { return this.http.get("/items"); } }
        const makeApi = (http) => ({
          add: () => http.post("/items") });
        const http = axios.create(); new Items(http); makeApi(http).add();
        export class Service { constructor(private http: HttpClient) {}
          save(id) { return this.http.put<Item>(\`/api/items/\${id}\`, {}); } }
        http.defaults.baseURL = "/api";`,
    },
    expected: served("a.ts:3", "a.ts:5", "", "", "a.ts:8"),
  },
  "an interceptor, a URL object and a Request": {
    files: {
      "server.ts": SERVER,
      "a.ts": `import axios from "axios";
        const http = axios.create();
        http.interceptors.request.use((config) => { config.url = "/api" + config.url; return config; });
        export const list = () => http.get("/items");
        export const form = () => fetch(new URL("/api/items/new", location.origin));
        export const add = () => fetch(new Request("/api/items", { method: "POST" }));`,
    },
    expected: served("a.ts:4", "a.ts:6", "a.ts:5"),
  },
  "an unknown base URL counts where its requests agree with the routes, and is otherwise a caveat": {
    files: {
      "server.ts": SERVER,
      "a.ts": `const { OWN, OTHER } = process.env;
        fetch(\`\${OWN}/items\`);
        fetch(\`\${OWN}/items/new\`);
        fetch(\`\${OWN}/items\`, { method: "POST" });
        fetch(\`\${OTHER}/items\`);
        export const get = (url) => fetch(url);
        export const any = (name) => fetch(\`/api/\${name}\`, { method: "DELETE" });`,
    },
    expected: `${served("a.ts:2", "a.ts:4", "a.ts:3")}\nunresolved a.ts:5\nunresolved a.ts:6\nunresolved a.ts:7`,
  },
  "other hosts lose their credentials, and static files and tests make no request": {
    files: {
      "server.ts": SERVER,
      "public/data.json": "{}",
      "a.test.ts": `fetch("/api/nothing");`,
      "a.ts": `fetch("https://bot:hunter2@api.example.com/api/items?key=secret");
        fetch("https://bot:12/34@db.example.com/");
        fetch(\`https://\${team}.chat.example.org/hook/secret\`);
        fetch("/data.json"); fetch("data:text/plain,a");
        fetch("https://bot.name:12?34@db.example.com/");`,
    },
    expected:
      `${served()}\noutside api.example.com a.ts:1\noutside *.chat.example.org a.ts:3\nunresolved a.ts:2\nunresolved a.ts:5`,
  },
  "a client from a React context, Redux Toolkit's endpoints, a JSON config and a client that cannot be traced": {
    files: {
      "server.ts": SERVER,
      "config.json": `{ "api": "/api" }`,
      "http.tsx":
        `import { createContext, useContext } from "react"; import axios from "axios"; import config from "./config.json";
        const Http = createContext(null);
        export const useHttp = () => useContext(Http);
        export const Provider = () => <Http.Provider value={axios.create({ baseURL: config.api })} />;`,
      "a.ts":
        `import { createApi, fetchBaseQuery } from "@reduxjs/toolkit/query/react"; import { useHttp } from "./http";
        export const useItems = () => useHttp().get("/items");
        createApi({ baseQuery: fetchBaseQuery({ baseUrl: "/api/" }), endpoints: () => ({}) }).injectEndpoints({ endpoints: (build) => ({
          read: build.query({ query: (id) => \`items/\${id}\` }),
          add: build.mutation({ query: (body) => ({ url: "items", method: "POST", body }) }) }) });`,
      "b.ts": `export const save = (app) => app.container.http.put("/api/items/1");`,
    },
    expected: `${served("a.ts:2", "a.ts:5", "", "a.ts:4")}\nunresolved b.ts:1`,
  },
  "a `fetch` that is handed in, known by its name, its type or its default": {
    files: {
      "server.ts": SERVER,
      "a.ts": `export const read = (fetch, id) => fetch("/api/items/" + id);
        export const list = (send: typeof fetch) => send("/api/items");
        export const form = (send = fetch) => send("/api/items/new");
        export const load = ({ fetch, params }) => read(fetch, params.id);`,
    },
    expected: served("a.ts:2", "", "a.ts:3", "a.ts:1"),
  },
  "a repo without a server has no unmatched request": {
    files: { "a.ts": `fetch("/api/items");`, "app.rb": "get('/api/items') {}" },
    expected: `unresolved a.ts:1\nNot searched, as that language is not read: app.rb.`,
  },
  "a Nuxt composable and a plugin's client, with no import": {
    files: {
      "nuxt.config.ts": "export default defineNuxtConfig({});",
      "package.json": `{ "dependencies": { "nuxt": "3" } }`,
      "server/api/items.get.ts": "export default defineEventHandler(() => {});",
      "composables/api.ts": "export const useApi = (path) => useFetch(() => `/api${path}`);",
      "plugins/api.ts":
        `export default defineNuxtPlugin(() => ({ provide: { api: $fetch.create({ baseURL: "/api" }) } }));`,
      "pages/index.vue": `<script setup>\nuseApi("/items");\nuseNuxtApp().$api("/items");\n</script>
        <template><a @click="$fetch('/api/items')" /></template>`,
    },
    expected: `GET /api/items ← pages/index.vue:2 ← pages/index.vue:3\nunresolved pages/index.vue:5`,
  },
  "client classes in Python and Go": {
    files: {
      "server.ts": SERVER,
      "a.py": `import requests
from urllib.parse import urljoin
class Resource:
    path = ""
    def __init__(self, base="http://localhost:3000/"):
        self.base, self.session = base.rstrip("/"), requests.Session()
    def _send(self, method, *parts, **options):
        return self.session.request(method, "/".join([self.base, "api", self.path, *parts]), **options)
    def list(self):
        return self._send("get")
class Items(Resource):
    path = "items"
    def save(self, id):
        return self._send("put", str(id), json={})
Items().list()
requests.get(urljoin("http://127.0.0.1/api/", "items/new"))`,
      "go.mod": "module example.com/app",
      "a.go": `package app
import ("context"; "net/http"; "net/url")
type Client struct{ base string }
func (c *Client) do(ctx context.Context, method, path string) error {
	address, err := url.JoinPath(c.base, "api", path)
	if err != nil { return err }
	_, err = http.NewRequestWithContext(ctx, method, address, nil)
	return err
}
func (c *Client) Add(ctx context.Context) error { return c.do(ctx, http.MethodPost, "items") }
func (c *Client) Read(ctx context.Context, id string) error { return c.do(ctx, "GET", "items/"+url.PathEscape(id)) }`,
    },
    expected: served("a.py:15", "a.go:10", "a.py:16", "a.go:11", "a.py:14"),
  },
};
