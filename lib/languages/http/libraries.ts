import { isRouteFile } from "../../protocol/routes.ts";
import { listed } from "../../text/words.ts";
import type { Import } from "../language.ts";
import { plainSpecifier } from "../patterns.ts";
import type { Sources } from "./reader.ts";

/** Matches a specifier that is one of the names, or a part of one. The lists hold the names of every language. */
function anyOf(names: string): RegExp {
  return new RegExp(`^(${names.trim().split(/\s+/).map(RegExp.escape).join("|")})([/.]|$)`);
}

const SERVERS = anyOf(`
  express express-promise-router fastify hono @hono/zod-openapi koa koa-router @koa/router @nestjs/common @nestjs/core
  @trpc/server @grpc/grpc-js @connectrpc/connect-node @connectrpc/connect-express @connectrpc/connect-fastify
  @connectrpc/connect-next @medusajs/framework/http
  fastapi starlette flask quart apiflask django rest_framework ninja
  connectrpc.com/connect google.golang.org/grpc github.com/gin-gonic/gin github.com/labstack/echo github.com/go-chi/chi
  github.com/gofiber/fiber github.com/gorilla/mux github.com/julienschmidt/httprouter`);

/** The servers and clients that have no model. A repo that imports one gets a caveat. */
const UNREAD_SERVERS = anyOf(`
  @hapi/hapi elysia restify polka @adonisjs/core @feathersjs/feathers tsoa routing-controllers @oak/oak
  @remix-run/node @react-router/node @orpc/server @ts-rest/express @ts-rest/nest
  @apollo/server apollo-server apollo-server-express graphql-yoga @nestjs/graphql @nestjs/microservices nice-grpc
  tornado.web aiohttp.web http.server sanic falcon litestar bottle pyramid.config cherrypy connexion flask_appbuilder
  flask_classful graphene strawberry
  github.com/beego/beego github.com/kataras/iris github.com/emicklei/go-restful github.com/danielgtaylor/huma
  github.com/twitchtv/twirp github.com/fasthttp/router github.com/99designs/gqlgen github.com/zeromicro/go-zero/rest`);

const UNREAD_CLIENTS = anyOf(`
  wretch needle request request-promise request-promise-native alova umi-request @better-fetch/fetch @apollo/client
  graphql-request urql
  pycurl httplib2 niquests curl_cffi tornado.httpclient
  github.com/go-resty/resty resty.dev github.com/imroc/req github.com/hashicorp/go-retryablehttp
  github.com/parnurzeal/gorequest github.com/dghubble/sling github.com/carlmjohnson/requests`);

/** Whether a file's path or imports show a server. The graph tells this at once, where finding routes takes longer. */
export function showsServer(file: string, imports: Import[]): boolean {
  return isRouteFile(file) ||
    imports.filter(({ target }) => target.type === "package").map(({ specifier }) => plainSpecifier(specifier))
      .some((name) => name !== "hono/client" && (SERVERS.test(name) || UNREAD_SERVERS.test(name)));
}

/** A file's imports from outside the repo whose specifier matches. */
function importsMatching(sources: Sources, file: string, specifiers: RegExp): Import[] {
  return sources.importsOf(file).filter((one) =>
    one.target.type !== "file" && specifiers.test(plainSpecifier(one.specifier))
  );
}

export function importsAny(sources: Sources, file: string, specifiers: RegExp): boolean {
  return importsMatching(sources, file, specifiers).length > 0;
}

/** The caveat for the files that use a server or a client which no model describes. */
export function unreadLibraries(sources: Sources, missed: "routes" | "requests"): string[] {
  const specifiers = missed === "routes" ? UNREAD_SERVERS : UNREAD_CLIENTS;
  const namesIn = (file: string): string[] =>
    importsMatching(sources, file, specifiers).filter(({ kind }) => kind !== "type").map(({ specifier }) => specifier);
  const files = sources.files.filter((file) => namesIn(file).length > 0);
  return files.length > 0
    ? [`The ${missed} of ${listed(files.flatMap(namesIn))} are not read. See ${listed(files)}.`]
    : [];
}
