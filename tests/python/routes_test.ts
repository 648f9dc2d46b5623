import { equal } from "node:assert/strict";
import { linesOf, surveyFiles } from "../system/support.ts";

const SHAPES = {
  "Starlette's routes by place, its hosts, and WebSockets that are added by a call": {
    files: {
      "app.py": `from fastapi import FastAPI
from starlette.routing import Host, Mount, Route, Router
def view(): pass
app = FastAPI(routes=[Host("api.example.com", Router([Mount("/a", None, [Route("/b", view)])]))])
app.add_api_websocket_route("/live", view)
app.router.route("/old", ["PUT"])(view)`,
    },
    expected: `
      GET /a/b
      GET /live
      PUT /old`,
  },
  "Django's translated paths, REST framework's converters, and Ninja's operations": {
    files: {
      "shop/__init__.py": "",
      "shop/settings.py": 'ROOT_URLCONF = "shop.urls"',
      "shop/urls.py": `from django.conf.urls.i18n import i18n_patterns
from django.urls import path
from django.utils.translation import gettext_lazy as _
from ninja import NinjaAPI
from rest_framework import decorators, routers
class Notes:
    @decorators.action(["post"], True)
    def pin(self): pass
router, api = routers.SimpleRouter(False, use_regex_path=False), NinjaAPI()
router.register("teams/<int:team>/notes", Notes)
api.api_operation(methods=["PUT"], path="/a")(Notes.pin)
urlpatterns = i18n_patterns(path(_("about/"), Notes.pin)) + router.urls + [path("api/", api.urls)]`,
      "web.js": `fetch("/about/");\nfetch("/de/about/");`,
    },
    expected: `
      PUT /api/a
      POST /teams/{team}/notes/{pk}/pin
      ANY /{language}/about/ ← web.js:1 ← web.js:2`,
  },
  "Django's regular expressions, with what is optional, unnamed or no text": {
    files: {
      "shop/__init__.py": "",
      "shop/settings.py": 'ROOT_URLCONF = "shop.urls"',
      "shop/urls.py": String.raw`from django.urls import re_path
USER = r"^user/(?P<name>\w+)"
paths = [rf"^{USER}/rss/?$", r"^drop/?(?P<id>\d+)?$", r"^tags?/[^/]+/\d{4}\Z", r"(?i)^app/(?!api).*$", r"^a\$b$"]
urlpatterns = [re_path(path, print) for path in paths]`,
      "web.js": `fetch("/user/ann/rss");\nfetch("/drop");\nfetch("/tags/new/2020");`,
    },
    expected: `
      ANY /a$b
      ANY /app/{value}
      ANY /drop/{id} ← web.js:2
      ANY /tags/{value}/{value} ← web.js:3
      ANY /user/{name}/rss/ ← web.js:1`,
  },
  "requests in an assertion, in the subject of a match and after a loop": {
    files: {
      "app.py": `import flask, requests
flask.Flask(__name__).add_url_rule("/up", "up", print)
def check(tries):
    assert requests.get("http://localhost/up").ok
    match requests.get("http://localhost/up").status_code:
        case 200: pass
    for _ in tries: pass
    else: requests.get("http://localhost/up")`,
    },
    expected: "GET /up ← app.py:4 ← app.py:5 ← app.py:8",
  },
  "Flask's view that lists its methods, and a resource that a decorator adds": {
    files: {
      "app.py": `from flask import Flask, Blueprint
from flask_restful import Api
app, v1 = Flask(__name__), Blueprint("v1", __name__, url_prefix="/v1")
@Api(v1, "/extra").resource("/todo")
class Todo:
    def put(self): pass
class Form:
    methods = ["POST"]
app.add_url_rule("/form", "form", Form.as_view("form"))
app.register_blueprint(blueprint=v1)`,
    },
    expected: `
      POST /form
      PUT /v1/extra/todo`,
  },
  "FastAPI's prefix, which Starlette's routes do not get, and routes that are put in a list": {
    files: {
      "app.py": `from http import HTTPMethod
from fastapi import APIRouter, FastAPI
from fastapi.routing import APIRoute, Mount
class Raw: pass
app = FastAPI(routes=[Mount("/old", routes=[APIRoute("/a", print, methods=[HTTPMethod.PUT])])])
items, more = APIRouter(prefix="/items"), APIRouter()
items.trace("/b")(print)
items.add_route("/raw", Raw())
items.prefix = ""
app.include_router(items, prefix="/v1")
more.prefix = "/more"
more.get("/c")(print)
app.router.routes.extend(more.routes)`,
    },
    expected: `
      GET /more/c
      PUT /old/a
      TRACE /v1/items/b
      ANY /v1/raw`,
  },
  "apps that are mounted behind middleware, and one whose routes are not read": {
    files: {
      "app.py": `from fastapi import FastAPI
from fastapi.middleware.wsgi import WSGIMiddleware
from fastapi.staticfiles import StaticFiles
from flask import Blueprint, Flask
from werkzeug.middleware.dispatcher import DispatcherMiddleware
class Raw: pass
class Pages(StaticFiles): pass
app, shop, blog = FastAPI(), Flask("shop"), Flask("blog")
cart = Blueprint("cart", __name__, None, None, None, "/cart")
cart.post("/pay")(print)
shop.register_blueprint(cart)
blog.add_url_rule("/posts", endpoint="posts")
app.mount("/old", WSGIMiddleware(DispatcherMiddleware(shop.wsgi_app, {"/blog": blog})))
app.mount("/raw", Raw())
app.mount("/", Pages())`,
    },
    expected: `
      GET /old/blog/posts
      POST /old/cart/pay
      The routes that libraries add at app.py:14 are not listed.`,
  },
  "view sets made of generic views, and expressions that fit more than one segment": {
    files: {
      "shop/__init__.py": "",
      "shop/settings.py": 'ROOT_URLCONF = "shop.urls"',
      "shop/urls.py": `from django.urls import path, re_path
from djoser.views import UserViewSet
from rest_framework import decorators, generics, routers, viewsets
class Files(viewsets.ViewSetMixin, generics.ListCreateAPIView, generics.RetrieveDestroyAPIView):
    lookup_value_regex = ".+"
    @decorators.action(detail=False, url_path="")
    def recent(self): pass
class Users(UserViewSet): pass
class Own(routers.SimpleRouter):
    routes = [routers.Route(url="^{prefix}/all$", mapping={"post": "list"})]
router = routers.SimpleRouter()
router.register("files", Files)
router.register("users", Users)
urlpatterns = [path("v1/", (router.urls, "shop", "v1")), re_path("^app/", print)]`,
      "web.js": `fetch("/v1/files/a/b/");\nfetch("/app/deep/link");`,
    },
    expected: `
      ANY /app/ ← web.js:2
      GET /v1/files/
      POST /v1/files/
      GET /v1/files/recent/
      DELETE /v1/files/{pk}/
      GET /v1/files/{pk}/ ← web.js:1
      The routes that libraries add at shop/urls.py:13 are not listed.
      The full path of 1 route could not be worked out: shop/urls.py:10.`,
  },
  "clients from their inner modules, and a name that two star imports give": {
    files: {
      "base.py": 'PATH = "/base"',
      "local.py": 'PATH = "/up"',
      "app.py": `import aiohttp, flask, requests
from requests.sessions import Session
from base import *
from local import *
flask.Flask(__name__).get(PATH)(print)
URL = "http://localhost/up"
Session().get(URL)
requests.api.get(URL)
aiohttp.request("GET", URL)
aiohttp.client.ClientSession().ws_connect(URL)`,
    },
    expected: "GET /up ← app.py:7 ← app.py:8 ← app.py:9 ← app.py:10",
  },
};

for (const [name, { files, expected }] of Object.entries(SHAPES)) {
  Deno.test(name, async () => {
    const system = await surveyFiles(files);
    equal([...linesOf(system), ...system.caveats].join("\n"), expected.trim().replace(/^ +/gm, ""));
  });
}
