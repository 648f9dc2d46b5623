const GO_MOD = "module example.com/app\n\ngo 1.22\n";
const PROTO = `package shop.v1;
service Cart { rpc AddItem(A) returns (B); /* rpc Old(A) returns (B); */ rpc Clear(A) returns (B); }`;

/** Small repos, each with what `linesOf` and the caveats must say of it. */
export const SERVER_SHAPES = {
  "route files are where the config puts them, and their names are read as each framework does": {
    files: {
      "kit/svelte.config.js": `export default { kit: { files: { routes: "web" } } };`,
      "kit/web/@[user]/+server.ts": "export function GET() {}",
      "kit/web/[x+2e]well-known/keys/+server.ts": "export function GET() {}",
      "nitro/nitro.config.ts": "export default {};",
      "nitro/routes/ping.get.ts": "export default () => {};",
      "nuxt/nuxt.config.ts": `export default { srcDir: "client/" };`,
      "nuxt/client/server/api/feed.post.tsx": "export default () => {};",
      "next/next.config.js": `module.exports = { pageExtensions: ["page.tsx", "api.ts"] };`,
      "next/pages/api/cart/index.api.ts": "export default () => {};",
      "next/pages/api/cart/total.ts": "export default () => {};",
      "astro/astro.config.mjs": `export default { srcDir: "./site" };`,
      "astro/site/pages/rss.xml.ts": "export function GET() {}",
    },
    expected: `
      GET /.well-known/keys
      GET /@{user}
      ANY /api/cart
      POST /api/feed
      GET /ping
      GET /rss.xml`,
  },
  "Medusa's route files, and folders in brackets where a framework has no groups": {
    files: {
      "shop/package.json": `{ "dependencies": { "@medusajs/medusa": "2.0.0" } }`,
      "shop/src/api/store/carts/[id]/route.ts": "export const GET = () => {};\nexport const AUTHENTICATE = false;",
      "shop/src/api/store/carts/helpers.ts": "export const POST = () => {};",
      "site/astro.config.mjs": "export default {};",
      "site/src/pages/(old)/feed.ts": "export function GET() {}",
    },
    expected: "GET /(old)/feed\nGET /store/carts/{id}",
  },
  "the base paths of Nitro and of SvelteKit's plugin, and a route that a Nuxt module adds": {
    files: {
      "kit/package.json": `{ "dependencies": { "@sveltejs/kit": "3" } }`,
      "kit/vite.config.js": `import { sveltekit } from "@sveltejs/kit/vite";
        export default { plugins: [sveltekit({ paths: { base: "/shop" } })] };`,
      "kit/src/routes/cart/+server.js": "export function GET() {}\nexport function QUERY() {}",
      "kit/src/cart.js": `import { base, resolve } from "$app/paths";
        fetch(base + "/cart");
        fetch(resolve("/cart"), { method: "QUERY" });`,
      "nitro/nitro.config.ts": `export default { baseURL: "/edge" };`,
      "nitro/routes/(own)/ping.trace.ts": "export default () => {};",
      "nuxt/modules/feed.ts": `addServerHandler({ route: "/feed", handler });\naddServerHandler({ handler });`,
    },
    expected: `
      TRACE /edge/ping
      GET /shop/cart ← kit/src/cart.js:2
      QUERY /shop/cart ← kit/src/cart.js:3
      The full path of 1 route could not be worked out: nuxt/modules/feed.ts:1.`,
  },
  "optional parts and choices in a path, a rule that takes slashes, and a path in another case": {
    files: {
      "five.js": `require("express")().get("/a/:id{/edit}", h).get("/b{.:format}", h).get("/c{/}", h);`,
      "four.js": `require("express")().get("/(d|e)/f", h).get("/g(/all)?", h).get("/h/?", h).get("/i/:kind(x|y)", h);`,
      "hono.js": String.raw`new (require("hono").Hono)().get("/j/:file{.+\\.png}", h);`,
      "koa.js": `const router = new (require("@koa/router"))(); router.register("/k", ["PUT"], h); router.routes();`,
      "web.js": `fetch("/a/1/edit"); fetch("/b.json"); fetch("/c"); fetch("/e/f"); fetch("/g"); fetch("/j/x/y.png");
        fetch("/H");`,
    },
    expected: `
      GET /a/{id}
      GET /a/{id}/edit ← web.js:1
      GET /b
      GET /b.{format} ← web.js:1
      GET /c ← web.js:1
      GET /d/f
      GET /e/f ← web.js:1
      GET /g ← web.js:1
      GET /g/all
      GET /h
      GET /i/{kind}
      GET /j/{file} ← web.js:1
      PUT /k
      unresolved web.js:2`,
  },
  "a slash that may be absent before the rest of a path": {
    files: {
      "app.js": `require("express")().get("/space/?*", h);`,
      "web.js": `fetch("/space");\nfetch("/space/1/edit");`,
    },
    expected: "GET /space/{path} ← web.js:1 ← web.js:2",
  },
  "Django and echo put no slash after a prefix, and gorilla does not serve a route that only builds URLs": {
    files: {
      "go.mod": GO_MOD,
      "main.go": `package main
import ("github.com/labstack/echo/v4"; "github.com/gorilla/mux")
func main() {
  echo.New().Group("/feed").GET(".xml", h)
  mux.NewRouter().HandleFunc("/link", h).BuildOnly()
}`,
      "settings.py": `ROOT_URLCONF = "urls"`,
      "urls.py": `from django.urls import include, path
urlpatterns = [path("item", include([path(".json", view), path("/new", view)]))]`,
    },
    expected: "GET /feed.xml\nANY /item.json\nANY /item/new",
  },
  "the methods of a view set that is bound by hand, of a Flask view and of a rule": {
    files: {
      "settings.py": `ROOT_URLCONF = "urls"`,
      "urls.py": `from django.urls import path
from rest_framework.viewsets import ModelViewSet
class Items(ModelViewSet):
    def list(self): pass
urlpatterns = [path("items/", Items.as_view({"get": "list", "post": "create"}))]`,
      "app.py": `from flask import Flask
from werkzeug.routing import Rule
app = Flask(__name__)
def save(): pass
save.methods = ["PUT"]
app.add_url_rule("/save", view_func=save)
app.url_map.add(Rule("/rule/<int:id>", endpoint="rule", methods=["POST"]))`,
    },
    expected: "GET /items/\nPOST /items/\nPOST /rule/{id}\nPUT /save",
  },
  "Hono's query and a path from its use, autoload's depth, and the handlers in Nuxt's config": {
    files: {
      "hono.js": `new (require("hono").Hono)().query("/find", h).use("/own", signedIn).get(h);`,
      "app.js":
        `require("fastify")().register(require("@fastify/autoload"), { dir: __dirname + "/api", maxDepth: 1 });`,
      "api/a/near.js": `module.exports = { method: "GET", url: "/near", handler() {} };`,
      "api/a/b/far.js": `module.exports = { method: "GET", url: "/far", handler() {} };`,
      "nuxt/nuxt.config.ts": `export default { serverHandlers: [{ route: "/feed", handler: "~/feed.ts" }] };`,
    },
    expected: `
      GET /a/near
      QUERY /find
      GET /own
      The full path of 1 route could not be worked out: nuxt/nuxt.config.ts:1.`,
  },
  "a path from Hono's use leaves the route before it alone": {
    files: { "app.js": `new (require("hono").Hono)().all("/any", h).use("/own", signedIn).get(h);` },
    expected: "ANY /any\nGET /own",
  },
  "a barrel passes on CommonJS modules that export types, and one that is cut short is a caveat": {
    files: {
      "app.ts": `import { A } from "./all_a"; import { B } from "./all_b"; import { C } from "./all_c";
        import { D } from "./all_d"; require("express")().get(A, h).get(B, h).get(C, h).get(D, h).get(E, h);
        import { E } from "./all_e";`,
      ...Object.fromEntries([..."abcde"].map((name) => [`all_${name}.ts`, `export * from "./${name}";`])),
      "a.ts": `export type Id = 1; module.exports = { A: "/a" };`,
      "b.ts": `export {}; exports.B = "/b";`,
      "c.ts": `export interface Item {} export = { C: "/c" };`,
      "d.ts": `export type Key = 1;\nbroken(((;\nexport const D = "/d";`,
      "e.ts": `export {}; exports["E"] = "/e";`,
    },
    expected: `
      GET /a
      GET /b
      GET /c
      GET /e
      Something may be missing from d.ts, which could not be parsed in full.
      The full path of 1 route could not be worked out: app.ts:2.`,
  },
  "a barrel passes on the names of each of its CommonJS modules": {
    files: {
      "app.ts": `import { A, B } from "./all"; require("express")().get(A, h).get(B, h);`,
      "all.ts": `export * from "./a"; export * from "./b";`,
      "a.js": `exports.A = "/a";`,
      "b.js": `exports.B = "/b";`,
    },
    expected: "GET /a\nGET /b",
  },
  "a query through what decorates Fastify is no route": {
    files: { "app.js": `const app = require("fastify")(); app.get("/a", () => app.knex("tasks").where(id).delete());` },
    expected: "GET /a",
  },
  "handlers that Go's init puts on a list, and a Fiber app that is mounted behind middleware": {
    files: {
      "go.mod": GO_MOD,
      "about.go": `package main
import "github.com/labstack/echo/v4"
type About struct{}
func init() { Register(new(About)) }
func (a *About) Routes(g *echo.Group) { g.GET("/about", a.Page) }`,
      "blog.go": `package main
import "github.com/labstack/echo/v4"
type Blog struct{}
func init() {
  // Adds the blog.
  blog := &Blog{}

  Register(blog)
}
func (b *Blog) Routes(g *echo.Group) { g.GET("/blog", b.Page) }`,
      "main.go": `package main
import ("github.com/labstack/echo/v4"; "github.com/gofiber/fiber/v3")
var all []Handler
func Register(h Handler) { all = append(all, h) }
func main() {
  g := echo.New().Group("/site")
  for _, h := range all { h.Routes(g) }
  fiber.New().Use("/api", signedIn, fiber.New().Get("/me", me))
  fiber.New().Use(isAdmin, fiber.New().Get("/you", you))
}
func isAdmin(c fiber.Ctx) error { return nil }`,
    },
    expected: "GET /api/me\nGET /site/about\nGET /site/blog\nGET /you",
  },
  "a Go constant is found after very many blank lines": {
    files: {
      "go.mod": GO_MOD,
      "paths.go": `package main\nconst (${"\n".repeat(200_000)}\titems = "/items"\n)`,
      "main.go": `package main\nimport "net/http"\nfunc main() { http.HandleFunc(items, list) }`,
    },
    expected: "ANY /items",
  },
  "what NestJS leaves out of its prefix is a pattern": {
    files: {
      "main.ts": `import { NestFactory } from "@nestjs/core"; import { Controller, Get } from "@nestjs/common";
        @Controller() class A { @Get(["", "go/:code", "go/top", "go/a/b", "docs/a", "docsets"]) a() {} }
        NestFactory.create().setGlobalPrefix("api", { exclude: ["/", "go/:id", "docs/{*rest}"] });`,
    },
    expected: "GET /\nGET /api/docsets\nGET /api/go/a/b\nGET /docs/a\nGET /go/top\nGET /go/{code}",
  },
  "Fastify's autoload has filters, and takes routes and settings from a file's exports": {
    files: {
      "app.js": `const [app, autoload] = [require("fastify")(), require("@fastify/autoload")];
        app.register(autoload, { dir: __dirname + "/routes", ignorePattern: /^old/, ignoreFilter: "draft", appendAutoPrefix: true });
        app.register(autoload, { dir: __dirname + "/named", dirNameRoutePrefix: (_, name) => rename(name) });`,
      "routes/plain.js": `module.exports = { method: "PUT", url: "/plain", handler() {} };`,
      "routes/set.mjs":
        `export default async (app) => app.get("/set", h); export const autoConfig = { prefix: "/v1" };`,
      "routes/in/own.mjs": `export default async (app) => app.get("/own", h); export const autoPrefix = "/v2";`,
      "routes/common.js": `module.exports = async (app) => app.get("/common", h); module.exports.autoPrefix = "/v3";`,
      "routes/off.mjs": `export default async (app) => app.get(off, h); export const autoload = false;`,
      "routes/old/a.js": `module.exports = { method: "GET", url: "/a", handler() {} };`,
      "routes/draft.js": `module.exports = { method: "GET", url: "/draft", handler() {} };`,
      "named/x/b.js": `module.exports = async (app) => app.get("/b", h);`,
    },
    expected: `
      GET /in/v2/own
      PUT /plain
      GET /v1/set
      GET /v3/common
      The full path of 1 route could not be worked out: named/x/b.js:1.`,
  },
  "middleware for every method is no route, nor is a Koa router that nothing is seen to serve": {
    files: {
      "a.js": `const app = require("express")();
        app.route("/a").all(signedIn).get(read).all(refuse);
        app.route("/b").all(signedIn).put(save);`,
      "b.js": `const Router = require("@koa/router");
        const [own, plugin] = [new Router(), new Router()];
        own.get("/own", read);
        plugin.get("/plugin", read);
        require("plugins").add(plugin);
        exports.mount = (app) => app.use(own.routes());`,
    },
    expected: `
      ANY /a
      GET /a
      PUT /b
      GET /own
      The full path of 1 route could not be worked out: b.js:4.`,
  },
  "routes by the decorators of a library that is not read are a caveat, and their requests are not unmatched": {
    files: {
      "app.ts": `import express from "express"; express().get("/health", check); fetch("/users/me");`,
      "users.ts": `import { Controller, Get } from "@overnightjs/core";
        @Controller("users") export class Users {
          @Get("me") read() {}
        }`,
    },
    expected: `
      GET /health
      unresolved app.ts:1
      The full path of 1 route could not be worked out: users.ts:3.`,
  },
  "the route files of a framework that is not read are a caveat": {
    files: {
      "src/api/orders/route.ts": "export const GET = () => {};\nexport async function POST() {}",
      "src/methods.ts": 'export const GET = "GET";',
    },
    expected: `
      The full path of 2 routes could not be worked out: src/api/orders/route.ts:1, src/api/orders/route.ts:2.`,
  },
  "React Router's resource routes are a caveat, and their requests are not unmatched": {
    files: {
      "server.ts": `import express from "express"; express().get("/v1/a", a).get("/v1/b", b).get("/v1/c", c);`,
      "app/api.ts": `for (const path of ["/a", "/b", "/c"]) fetch(settings.server + path);`,
      "app/routes/api.locale.ts": "export async function action() {}",
      "app/routes/home.tsx":
        `export const loader = () => 1;\nexport default () => fetch("/locale", { method: "PUT" });`,
    },
    expected: `
      GET /v1/a ← app/api.ts:1
      GET /v1/b ← app/api.ts:1
      GET /v1/c ← app/api.ts:1
      unresolved app/routes/home.tsx:2
      The full path of 1 route could not be worked out: app/routes/api.locale.ts:1.`,
  },
  "of two NestJS apps that are as near, a controller belongs to the one above it": {
    files: {
      "src/chat/main.ts": `import { NestFactory } from "@nestjs/core"; NestFactory.create().setGlobalPrefix("chat");`,
      "src/main.ts": `import { NestFactory } from "@nestjs/core"; NestFactory.create().setGlobalPrefix("api");`,
      "src/users/all.ts":
        `import { Controller, Get } from "@nestjs/common"; @Controller("users") class A { @Get() a() {} }`,
    },
    expected: "GET /api/users",
  },
  "a Fastify plugin may override its prefix, or keep it though it is wrapped": {
    files: {
      "app.js": `const app = require("fastify")();
        app.register(require("@fastify/autoload"), { dir: __dirname + "/routes", options: { prefix: "/api" } });
        app.register(require("fastify-plugin")(async (own) => own.get("/c", read), { encapsulate: true }), { prefix: "/v1" });`,
      "routes/a.js": `export default async (app) => app.get("/a", read); export const prefixOverride = "/top";`,
      "routes/deep/b.js": `export default async (app) => app.get("/b", read);`,
    },
    expected: `
      GET /api/deep/b
      GET /top/a
      GET /v1/c`,
  },
  "libraries that are imported with Deno's schemes": {
    files: {
      "a.ts": `import express from "npm:express@^4.18"; express().get("/a", () => {});`,
      "b.ts": `import { Hono } from "jsr:@hono/hono@4"; new Hono().get("/b", () => {});`,
      "c.ts": `import { Router } from "jsr:@oak/oak/router"; import ky from "npm:ky"; new Router(); ky.get("/b");`,
    },
    expected: `GET /a\nGET /b ← c.ts:1\nThe routes of jsr:@oak/oak/router are not read. See c.ts.`,
  },
  "Express in CommonJS, with factories, tables, helpers and a controller class": {
    files: {
      "app.js": `const express = require("express");
        const app = express();
        require("./routes")(app);
        for (const name of ["cats", "dogs"]) app.use("/" + name, require("./crud").crud());
        app.use(["/v1", "/v2"], new (require("./users"))().router);
        app.get("/files/*rest", send).all("/any/:id?", send);`,
      "routes.js": `module.exports = (app) => {
          const add = (method, path) => app[method]("/api" + path, () => {});
          add("put", "/one");
          [{ method: "post", path: "/two" }].forEach(({ method, path }) => app[method](path, () => {}));
        };`,
      "crud.js": `const { Router } = require("express");
        exports.crud = function () { const router = Router(); router.get("/:id(\\\\d+)", () => {}); return router; };`,
      "users.js": `module.exports = class Users {
          constructor() { this.router = require("express").Router(); this.setUp(); }
          setUp() { this.router.get("/users", this.list.bind(this)); }
          list() {}
        };`,
    },
    expected: `
      ANY /any/{id}
      PUT /api/one
      GET /cats/{id}
      GET /dogs/{id}
      GET /files/{rest}
      POST /two
      GET /v1/users
      GET /v2/users`,
  },
  "a router whose mount is unknown is a caveat, and its requests are not unmatched": {
    files: {
      "app.ts": `import express from "express";
        const app = express();
        app.get("/api/ping", () => {});
        for (const file of readdirSync("routes")) app.use("/api", require(file));`,
      "routes/items.ts": `import { Router } from "express";\nexport default Router().get("/items", () => {});`,
      "web.ts": `fetch("/api/items");\nfetch("/api/gone");`,
    },
    expected: `
      GET /api/ping
      unmatched GET /api/gone web.ts:2
      unresolved web.ts:1
      The full path of 1 route could not be worked out: routes/items.ts:2.`,
  },
  "Express routers from a barrel and from an import's promise": {
    files: {
      "app.ts": `import express from "express";
        import * as routers from "./routes/index.ts";
        const app = express();
        for (const [name, router] of Object.entries(routers)) app.use("/v1/" + name, router);
        import("./routes/late.ts").then(({ late }) => app.use("/late", late));`,
      "routes/index.ts": `export { default as users } from "./users.ts";`,
      "routes/users.ts": `import { Router } from "express"; export default Router().delete("/:id", () => {});`,
      "routes/late.ts": `import { Router } from "express"; export const late = Router().get("/news", () => {});`,
    },
    expected: `
      GET /late/news
      DELETE /v1/users/{id}`,
  },
  "Koa with a named route and a mounted app": {
    files: {
      "app.ts": `import Koa from "koa"; import Router from "@koa/router"; import mount from "koa-mount";
        const posts = new Router({ prefix: "/posts" }).get("post", "/:id", () => {});
        const blog = new Koa().use(posts.routes());
        new Koa().use(mount("/blog", blog));`,
    },
    expected: "GET /blog/posts/{id}",
  },
  "a WebSocket is a route, and a config that is a function gives its base path": {
    files: {
      "api.ts": `import Fastify from "fastify";
        Fastify().get("/live", { websocket: true }, () => {}).get("/plain", { websocket: false }, () => {});
        Fastify().route({ method: "GET", url: "/feed", websocket: true, handler() {} });`,
      "edge.ts": `import { Hono } from "hono"; import { upgradeWebSocket } from "hono/deno";
        new Hono().get("/chat", upgradeWebSocket(() => ({})));`,
      "site/nuxt.config.ts": "export default {};",
      "site/server/routes/live.ts": "export default defineWebSocketHandler({});",
      "web/next.config.js": `module.exports = async (phase) => ({ basePath: "/web" });`,
      "web/socket.ts": "new WebSocket(`wss://${location.host}/live`);",
      "web/app/ping/route.ts": "export function GET() {}",
    },
    expected: `
      GET /chat
      GET /feed
      ANY /live
      GET /live ← web/socket.ts:1
      GET /plain
      GET /web/ping`,
  },
  "a path or a prefix that is unknown is not taken for none": {
    files: {
      "app.js":
        `const express = require("express"); const config = require("config"); const { PATHS } = require("shared");
        const app = express().get(PATHS.home, () => {});
        app.use(config.get("apiPrefix"), express.Router().get("/lost", () => {}));
        app.use(require("cors")(), express.Router().get("/open", () => {}));
        app.use(config.basePath + "/v1", express.Router().get("/items", () => {}));
        app.use(global.RouterBasePath, express.Router().get("/ping", () => {}));`,
    },
    expected: `
      GET /open
      GET /ping
      GET /v1/items
      The full path of 2 routes could not be worked out: app.js:2, app.js:3.`,
  },
  "a Go struct that embeds a router or calls one, and a helper that two routers share": {
    files: {
      "go.mod": GO_MOD,
      "main.go": `package main
import ("net/http"; "path"; "github.com/go-chi/chi/v5")
type Settings struct{ BasePath, Metrics string }
var settings = &Settings{}
type Native struct{ http.Handler }
type Admin struct{ mux *chi.Mux }
func health(r chi.Router) { r.Get("/health", nil) }
func metrics() http.Handler { r := chi.NewRouter(); r.Get("/all", nil); return r }
func routes() http.Handler { r := chi.NewRouter(); r.Route("/songs", func(r chi.Router) { r.Get("/", nil) }); return r }
func main() {
  root, native, admin := chi.NewRouter(), &Native{}, &Admin{mux: chi.NewRouter()}
  native.Handler = routes()
  health(root)
  health(admin.mux)
  root.Mount(path.Join(settings.BasePath, "/api"), native)
  root.Mount("/admin", admin)
  root.Mount(settings.Metrics, metrics())
}
func (a *Admin) ServeHTTP(w http.ResponseWriter, r *http.Request) { a.mux.ServeHTTP(w, r) }`,
    },
    expected: `
      GET /admin/health
      GET /api/songs
      GET /health
      The full path of 1 route could not be worked out: main.go:8.`,
  },
  "a subclass of Flask that names its base, and a resource with two paths": {
    files: {
      "app.py": `from flask import Blueprint, Flask
from flask_restx import Api, Namespace
class App(Flask):
    def __init__(self, *args, **kwargs):
        Flask.__init__(self, *args, **kwargs)
flags = Namespace("flags")
@flags.route("", "/<id>")
class Flags:
    def get(self): pass
api = Blueprint("api", __name__, url_prefix="/api")
Api(api).add_namespace(flags, "/flags")
App(__name__).register_blueprint(api)`,
    },
    expected: `
      GET /api/flags
      GET /api/flags/{id}`,
  },
  "REST framework's nested routers, shared registries and mapped actions, and Channels": {
    files: {
      "pyproject.toml": "",
      "shop/__init__.py": "",
      "shop/settings.py": 'ROOT_URLCONF = "shop.urls"',
      "shop/urls.py": `from channels.routing import URLRouter
from django.urls import path, re_path
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework_nested import routers
class Orders(viewsets.GenericViewSet):
    @action(detail=True)
    def note(self, request): pass
    @note.mapping.delete
    def remove_note(self, request): pass
class Lines(viewsets.GenericViewSet):
    def list(self, request): pass
orders, root = routers.SimpleRouter(), routers.DefaultRouter()
orders.register("orders", Orders)
root.registry.extend(orders.registry)
lines = routers.NestedSimpleRouter(orders, "orders", lookup="order")
lines.register("lines", Lines)
urlpatterns = [re_path(r"^logo(?:/(?P<name>\\w+))?$", print), *root.get_urls(), *lines.urls]
application = URLRouter([path("ws/", Lines.as_asgi())])`,
    },
    expected: `
      ANY /logo/{name}
      GET /orders/{order_pk}/lines/
      DELETE /orders/{pk}/note/
      GET /orders/{pk}/note/
      ANY /ws/`,
  },
  "a lazy tRPC router, and a Fiber app that is mounted with Use": {
    files: {
      "t.ts": `import { initTRPC } from "@trpc/server"; export const t = initTRPC.create();`,
      "app.ts": `import { lazy } from "@trpc/server"; import { t } from "./t.ts";
        export const app = t.router({ post: lazy(() => import("./post.ts").then((m) => m.post)) });`,
      "post.ts": `import { t } from "./t.ts"; export const post = t.router({ list: t.procedure.query(() => []) });`,
      "go.mod": GO_MOD,
      "main.go": `package main
import "github.com/gofiber/fiber/v3"
func main() {
	app, shop := fiber.New(), fiber.New()
	shop.Get("/cart", nil)
	app.Use("/shop", shop)
}`,
    },
    expected: `
      GET /shop/cart
      RPC post.list`,
  },
  "Fastify with autoload and a shared plugin": {
    files: {
      "app.js":
        `import Fastify from "fastify"; import autoload from "@fastify/autoload"; import fp from "fastify-plugin";
        import { join } from "node:path";
        const app = Fastify();
        await app.register(autoload, { dir: join(import.meta.dirname, "routes"), options: { prefix: "/api" } });
        app.register(fp(async (same) => same.get("/shared", () => {})), { prefix: "/ignored" });
        app.register(import("./late.js"), { prefix: "/late" });`,
      "late.js": `export default async (app) => app.delete("/:id", { handler() {} });`,
      "routes/users/index.js": `export default async function (app) { app.get("/", () => {}); }`,
    },
    expected: `
      GET /api/users
      DELETE /late/{id}
      GET /shared`,
  },
  "Hono with a factory, OpenAPI routes, its own client and a Next.js file that only mounts it": {
    files: {
      "package.json": `{ "dependencies": { "next": "15" } }`,
      "server.ts": `import { OpenAPIHono, createRoute } from "@hono/zod-openapi";
        const make = () => new OpenAPIHono();
        const tasks = make().openapi(createRoute({ method: "patch", path: "/{id}" }), () => {}).on(["GET", "PUT"], "/", () => {});
        export const app = make().basePath("/api").route("/tasks", tasks);`,
      "app/api/[[...route]]/route.ts": `import { handle } from "hono/vercel"; import { app } from "../../../server";
        export const GET = handle(app);`,
      "web.ts": `import { hc } from "hono/client";
        const client = hc("/");
        export const save = (id) => client.api.tasks[":id"].$patch({ param: { id } });`,
    },
    expected: `
      GET /api/tasks
      PUT /api/tasks
      PATCH /api/tasks/{id} ← web.ts:3`,
  },
  "Hono's mount takes another app's handler, or a library's": {
    files: {
      "server.ts": `import { Hono } from "hono"; import { AutoRouter } from "itty-router";
        const shop = new Hono().get("/items", () => {});
        const app = new Hono().mount("/shop", shop.fetch);
        app.mount("/old", AutoRouter().fetch);`,
      "web.ts": `fetch("/shop/items"); fetch("/old/items");`,
    },
    expected: `
      GET /shop/items ← web.ts:1
      The routes that libraries add at server.ts:4 are not listed.`,
  },
  "NestJS with versions, an excluded path, a module's path and an inherited method": {
    files: {
      "main.ts": `import { NestFactory, RouterModule } from "@nestjs/core";
        import { Controller, Get, Module, Version, VersioningType, VERSION_NEUTRAL } from "@nestjs/common";
        class Base { @Get(":id") one() {} }
        @Controller("users") class Users extends Base { @Version("2") @Get() all() {} }
        @Controller({ path: "health", version: VERSION_NEUTRAL }) class Health { @Get() check() {} }
        @Module({ controllers: [Users] }) class Admin {}
        @Module({ imports: [RouterModule.register([{ path: "admin", module: Admin }])] }) class App {}
        async function start() {
          const app = await NestFactory.create(App);
          app.enableVersioning({ type: VersioningType.URI, defaultVersion: "1" });
          app.setGlobalPrefix("api", { exclude: ["health"] });
        }
        start();`,
    },
    expected: `
      GET /api/v1/admin/users/{id}
      GET /api/v2/admin/users
      GET /health`,
  },
  "route files in a monorepo, with a base path, wrapped handlers and folders named like tests": {
    files: {
      "apps/site/package.json": `{ "dependencies": { "next": "catalog:" } }`,
      "apps/site/next.config.js": `module.exports = withPlugin({ basePath: "/site" });`,
      "apps/site/src/app/api/test/route.ts": `export const { GET, POST } = handlers;`,
      "apps/site/src/app/_private/route.ts": `export function GET() {}`,
      "apps/site/src/app/.well-known/jwks/route.ts": `export * from "../../../jwks";`,
      "apps/site/src/jwks.ts": `export const GET = withAuth(() => {});`,
      "apps/other/app/api/route.ts": `export function GET() {}`,
    },
    expected: `
      GET /site/.well-known/jwks
      GET /site/api/test
      POST /site/api/test`,
  },
  "a handler that a route file passes on is no route of its own, wherever it is": {
    files: {
      "package.json": `{ "dependencies": { "next": "15" } }`,
      "app/health/route.ts": `export { GET, PUT } from "../../modules/health/route";`,
      "modules/health/route.ts": `import { guarded } from "guard";
export const GET = async () => {};
export const PUT = guarded({
  handler: () => {},
});
export function POST() {}`,
    },
    expected: `
      GET /health
      PUT /health
      The full path of 1 route could not be worked out: modules/health/route.ts:6.`,
  },
  "a mounted handler does not explain the other routes of its file": {
    files: {
      "app.ts": `import express from "express"; import { health } from "./users";
        express().get("/health", health).listen(1);`,
      "users.ts": `export function health() {}
        export class Users {
          @Get("/a") list() {}
        }`,
    },
    expected: `
      GET /health
      The full path of 1 route could not be worked out: users.ts:3.`,
  },
  "a decorator after `export`, or before a computed member": {
    files: {
      "cats.ts": `import { Controller, Get, Param } from "@nestjs/common";
        class Cat { @Rule() [KEY]: string; }
        export @Controller("cats") class Cats { @Get(":id") one(@Param() id: string) {} }`,
    },
    expected: `
      GET /cats/{id}`,
  },
  "tRPC with merged and plain routers, and React clients": {
    files: {
      "server.ts": `import { initTRPC } from "@trpc/server";
        const t = initTRPC.context().create();
        const crud = () => t.router({ list: t.procedure.query(() => {}) });
        export const app = t.mergeRouters(t.router({ cats: crud() }), t.router({ me: { save: t.procedure.mutation(() => {}) } }));`,
      "web.tsx": `import { createTRPCReact } from "@trpc/react-query";
        const api = createTRPCReact();
        export function Page() {
          api.cats.list.useQuery();
          api.useUtils().cats.list.invalidate();
          api.me.save.useMutation();
          api.me.gone.useQuery();
        }`,
    },
    expected: `
      RPC cats.list ← web.tsx:4
      RPC me.save ← web.tsx:6
      unmatched RPC me.gone web.tsx:7`,
  },
  "gRPC across three languages, with no generated code in the repo": {
    files: {
      "shop.proto": PROTO,
      "go.mod": GO_MOD,
      "main.go": `package main
import pb "example.com/app/gen/shop"
type cart struct{ pb.UnimplementedCartServer }
func (c *cart) AddItem() {}
func main() { pb.RegisterCartServer(nil, &cart{}) }
type caller struct{ carts pb.CartClient }
func (c caller) run() { c.carts.Clear(nil) }`,
      "clear.py": `import shop_pb2_grpc
class Cart(shop_pb2_grpc.CartServicer):
    def Clear(self, request, context): pass
def serve(server, channel):
    shop_pb2_grpc.add_CartServicer_to_server(Cart(), server)
    shop_pb2_grpc.CartStub(channel).AddItem(None)`,
      "client.js": `const grpc = require("@grpc/grpc-js");
        const { Cart } = grpc.loadPackageDefinition(definition).shop.v1;
        new Cart("localhost:1").addItem({});`,
    },
    expected: `
      RPC shop.v1.Cart/AddItem ← clear.py:6 ← client.js:3
      RPC shop.v1.Cart/Clear ← main.go:7`,
  },
  "FastAPI with a factory, a loop, a mounted app and a default from the environment": {
    files: {
      "app/__init__.py": "",
      "app/routes/__init__.py": "from .items import router as items",
      "app/routes/items.py": `import fastapi
router = fastapi.APIRouter(prefix="/items")
@router.get("/{rest:path}")
def read(rest): pass`,
      "app/main.py": `import os
import app.routes
from fastapi import FastAPI
def create():
    root, admin = FastAPI(), FastAPI()
    for version in ("v1", "v2"):
        root.include_router(app.routes.items, prefix="%s/%s" % (os.getenv("ROOT", "/api"), version))
    admin.post(path="/reset")(lambda: None)
    root.mount("/admin", admin)
    return root`,
    },
    expected: `
      POST /admin/reset
      GET /api/v1/items/{rest}
      GET /api/v2/items/{rest}`,
  },
  "Flask with class-based views and resources": {
    files: {
      "app.py": `from flask import Flask, Blueprint
from flask.views import MethodView
from flask_restful import Api, Resource
app = Flask(__name__)
class Item(MethodView):
    def get(self): pass
    def delete(self): pass
app.add_url_rule("/items/<int:id>", view_func=Item.as_view("item"))
v1 = Blueprint("v1", __name__, url_prefix="/v1")
class Todo(Resource):
    def put(self): pass
Api(v1).add_resource(Todo, "/todos/<path:rest>")
app.register_blueprint(v1)`,
    },
    expected: `
      DELETE /items/{id}
      GET /items/{id}
      PUT /v1/todos/{rest}`,
  },
  "Django with REST framework, the admin and a library's URLs": {
    files: {
      "shop/__init__.py": "",
      "shop/settings.py": `ROOT_URLCONF = "shop.urls"`,
      "shop/urls.py": `from django.contrib import admin
from django.urls import include, path
from rest_framework import routers, viewsets
from rest_framework.decorators import action
class Books(viewsets.ReadOnlyModelViewSet):
    lookup_field = "isbn"
    @action(detail=True, methods=["post"], url_path="lend-out")
    def lend(self): pass
router = routers.DefaultRouter()
router.register(r"books", Books)
urlpatterns = [path("admin/", admin.site.urls), path("accounts/", include("allauth.urls"))]
urlpatterns += [path("api/", include((router.urls, "api")))]`,
      "web.js": `fetch("/accounts/login/");\nfetch("/api/books/1/lend-out/", { method: "POST" });`,
    },
    expected: `
      GET /api/books/
      GET /api/books/{isbn}/
      POST /api/books/{isbn}/lend-out/ ← web.js:2
      unresolved web.js:1
      The routes that libraries add at shop/urls.py:11 are not listed.`,
  },
  "chi, echo, gorilla/mux and a stripped prefix in Go": {
    files: {
      "go.mod": GO_MOD,
      "chi.go": `package main
import ("net/http"; "github.com/go-chi/chi/v5")
type server struct{ router chi.Router }
func newServer() *server { s := &server{router: chi.NewRouter()}; s.routes(); return s }
func (s *server) routes() {
	s.router.Route("/chi", func(r chi.Router) {
		r.With(auth).Get("/{id:[0-9]+}", s.read)
		r.Mount("/admin", admin())
	})
}
func admin() http.Handler { r := chi.NewRouter(); r.Method(http.MethodPut, "/*", nil); return r }`,
      "echo.go": `package main
import "github.com/labstack/echo/v4"
func serveEcho() {
	g := echo.New().Group("/echo")
	for _, r := range []struct{ method, path string }{{"GET", "/a/:id"}, {method: "POST", path: "/b"}} {
		g.Add(r.method, r.path, nil)
	}
}`,
      "mux.go": `package main
import ("net/http"; "github.com/gorilla/mux")
func logged(next http.Handler) http.Handler { return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {}) }
func serveMux() {
	r := mux.NewRouter()
	r.PathPrefix("/mux").Subrouter().HandleFunc("/{id}", nil).Methods("GET", "DELETE")
	http.Handle("/v2/", http.StripPrefix("/v2", logged(r)))
	http.Handle("/static/", http.FileServer(nil))
}`,
    },
    expected: `
      PUT /chi/admin/{path}
      GET /chi/{id}
      GET /echo/a/{id}
      POST /echo/b
      DELETE /v2/mux/{id}
      GET /v2/mux/{id}`,
  },
  "a helper that is given its paths by name, and one that is unknown": {
    files: {
      "app.py": `import flask, plugins
app = flask.Flask("app")
def register(routes, view):
    for route in routes: app.add_url_rule(route, view_func=view)
register(routes=["/a"], view=print)
register(routes=[plugins.path], view=print)`,
    },
    expected: `GET /a\nThe full path of 1 route could not be worked out: app.py:4.`,
  },
  "the path syntax and the less common methods of each router in Go": {
    files: {
      "go.mod": GO_MOD,
      "chi.go": `package main
import "github.com/go-chi/chi/v5"
func serveChi(r *chi.Mux) { r.Trace("/chi/{user-id}/{:\\\\d+}", nil); r.Handle("get /chi/lower", nil) }`,
      "gin.go": `package main
import "github.com/gin-gonic/gin"
func serveGin() { g := gin.New().Group("/gin"); g.GET("/", nil); g.GET("/:user-id/a\\\\:b/*rest", nil) }`,
      "echo.go": `package main
import "github.com/labstack/echo/v5"
func user(e *echo.Echo) { e.NewContext(nil, nil).Get("user") }
func serveEcho() { echo.NewWithConfig(echo.Config{}).AddRoute(echo.Route{Method: echo.PUT, Path: "/echo/:a.b"}) }`,
      "fiber.go": `package main
import ("github.com/gofiber/fiber/v3"; "github.com/gofiber/fiber/v3/middleware/static")
func serveFiber(app *fiber.App) {
	app.Add([]string{fiber.MethodPut}, "/fiber/:id<int;min(5)>/color::name/+", nil)
	app.RouteChain("/fiber/chain").Get(nil).RouteChain("/:id<int>?").Delete(nil)
	app.Get("/*", static.New("public"))
}`,
      "mux.go": `package main
import "github.com/gorilla/mux"
func serveMux() {
	r := mux.NewRouter()
	r.Methods("POST").Subrouter().HandleFunc("/mux/post", nil)
	r.Name("n").PathPrefix("/mux/").Path("/joined").Handler(nil)
}`,
    },
    expected: `
      GET /chi/lower
      TRACE /chi/{user-id}/{value}
      PUT /echo/{a.b}
      GET /fiber/chain
      DELETE /fiber/chain/{id}
      PUT /fiber/{id}/color:{name}/{path}
      GET /gin/
      GET /gin/{user-id}/a:b/{rest}
      ANY /mux/joined
      POST /mux/post`,
  },
  "named results, indexes, type switches, sends and loop conditions in Go": {
    files: {
      "go.mod": GO_MOD,
      "main.go": `package main
import "net/http"
func inner() (mux *http.ServeMux, err error) { mux = http.NewServeMux(); mux.Handle("GET\\t/named", nil); return }
func main() {
	paths := append(make([]string, 0), "/indexed")
	for i := range paths { http.Handle(paths[i], nil) }
	mux, _ := inner()
	switch m := any(mux).(type) { case *http.ServeMux: http.Handle("/v1/", http.StripPrefix("/v1", m)) }
	select { case results <- ok(http.Get("http://localhost/indexed")): }
	for ok(http.Get("http://localhost/v1/named")) {}
}`,
    },
    expected: `ANY /indexed ← main.go:9\nGET /v1/named ← main.go:10`,
  },
  "gRPC-Gateway, after the stub of a streaming method": {
    files: {
      "go.mod": GO_MOD,
      "pb/cart.proto": PROTO,
      "pb/cart.pb.gw.go": `package pb
func RegisterCartHandlerServer() {
	mux.Handle(http.MethodGet, pattern_Cart_AddItem_0, func() { status.Error(codes.Unimplemented, "streaming") })
	mux.Handle(http.MethodDelete, pattern_Cart_Clear_0, func() {
		runtime.AnnotateIncomingContext(ctx, mux, req, "/shop.v1.Cart/Clear", runtime.WithHTTPPathPattern("/v1/{shop}/{name=carts/*}:clear"))
	})
}`,
      "main.go": `package main
import ("example.com/app/pb"; "github.com/grpc-ecosystem/grpc-gateway/v2/runtime")
func main() { pb.RegisterCartHandlerServer(nil, runtime.NewServeMux(), nil) }`,
    },
    expected: `DELETE /v1/{shop}/carts/{cart}:clear`,
  },
};
