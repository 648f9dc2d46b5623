import { type Place, placeText } from "../../protocol/system.ts";
import { listed } from "../../text/words.ts";
import type { Evaluator } from "../evaluator/evaluator.ts";
import { argument, namespace } from "../evaluator/builtins.ts";
import { itemsOf, optionsOf } from "../evaluator/options.ts";
import { joinWithSlashes } from "../evaluator/string_functions.ts";
import { fromParts, HOLE, stringOf, text, textsOf, withHoles } from "../evaluator/strings.ts";
import {
  type Call,
  callsOf,
  isFromParameter,
  isNothing,
  type Native,
  native,
  type Text,
  UNKNOWN,
  type Value,
} from "../evaluator/values.ts";
import { UNREAD_CLIENTS, UNREAD_SERVERS } from "./libraries.ts";
import { type Findings, type FoundRequest, type FoundRoute, methodNamed, type Sources } from "./reader.ts";
import { importedBy, surveyFrom, unreadLibraries } from "./reach.ts";
import { type Framework, Router, type Standing } from "./router.ts";
import { ServiceClients } from "../services/clients.ts";
import { Services } from "./rpc_services.ts";
import { servedRoutes } from "./served.ts";
import { HAS_SUSPECT, Suspects, unknownRequestAt } from "./suspects.ts";

/** What a client puts before a URL. It is asked for last, since it may be set in a file that is read later. */
export type Base = (url: string) => Value | undefined;

/** Puts a client's base URL before a path, unless that has a host of its own. */
function underBase(base: Base | undefined, path: Text): Text[] {
  const url = withHoles(path);
  const start = /^(\w+:)?\/\//.test(url) ? undefined : base?.(url);
  return optionsOf(start ?? text("")).flatMap((one) =>
    isNothing(one) || stringOf(one) === "" ? [path] : textsOf(joinWithSlashes([one, path]))
  );
}

/** The methods in a value that is one method or a list of them. */
export function methodsIn(value: Value | undefined, fallback: string): string[] {
  const named = itemsOf(value).filter((one) => !isNothing(one));
  return named.length > 0 ? named.map((one) => stringOf(one)?.toUpperCase() ?? "ANY") : [fallback];
}

/** Only a browser completes a bare path. Elsewhere, a host was put before it in a way that was not seen. */
function outsideBrowser(request: FoundRequest): FoundRequest {
  return /^(\/(?!\/)|$)/.test(request.url) ? { ...request, url: HOLE + request.url } : request;
}

/** A call that chooses its method, as between adding an item and saving one, is also made without an optional id. */
function urlsOf(url: Text, method: Value): Text[] {
  const sure = url.parts.filter((part) => typeof part === "string" || !part.isOptional);
  return method.type === "oneOf" && sure.length < url.parts.length ? [url, fromParts(sure)] : [url];
}

/** The names of unknown strings that are empty or start with `?` or `#`, and so end a path. */
const QUERY = /(location(\(\))?|url)\.(search|hash)$|query_?string$/i;

function markQuery({ parts }: Text): Text {
  return fromParts(
    parts.flatMap((part, at) =>
      at > 0 && typeof part !== "string" && QUERY.test(part.name ?? "") ? ["?", part] : [part]
    ),
  );
}

function sitesOf(call: Call): Place[] {
  return callsOf(call).map(({ site }) => site);
}

/** Gathers what the models of the libraries are told while one language's files are evaluated. */
export class Collector {
  /** Those whose full path is known from the start, such as a route file's. */
  readonly routes: FoundRoute[] = [];
  readonly clients: ServiceClients;
  readonly services: Services = new Services(this);
  readonly #routers: Router[] = [];
  readonly #requests: (() => FoundRequest[])[] = [];
  readonly #lastSteps: (() => void)[] = [];

  constructor(readonly sources: Sources) {
    this.clients = new ServiceClients(sources);
  }

  /** Looks a library's name up in the models, and then among the clients of services. */
  libraries(models: Record<string, Value>[]): (name: string) => Value | undefined {
    const byName = new Map(models.flatMap((model) => Object.entries(model)));
    return (name) => byName.get(name) ?? this.clients.library(name);
  }

  router(framework: Framework, standing: Standing, making?: Call): Router {
    const router = new Router(framework, standing, making && sitesOf(making).map(placeText));
    this.#routers.push(router);
    return router;
  }

  request(call: Call, method: Value, url: Value = UNKNOWN, base?: Base): Value {
    const inputs = [method, base?.(withHoles(textsOf(url)[0])) ?? UNKNOWN, ...textsOf(url)];
    call.evaluator.calls.noteEffect(inputs.some(isFromParameter));
    const [stack, texts] = [sitesOf(call), textsOf(url).map(markQuery)];
    this.#requests.push(() =>
      texts.flatMap((one) => underBase(base, one)).flatMap((one) => urlsOf(one, method)).flatMap((one) =>
        optionsOf(method).map((verb) => ({
          stack,
          method: isNothing(verb) || stringOf(verb) === "" ? "GET" : stringOf(verb)?.toUpperCase(),
          url: withHoles(one),
          base: typeof one.parts[0] === "object" ? one.parts[0].name : undefined,
        }))
      )
    );
    return UNKNOWN;
  }

  /** A function that takes a URL, and always uses one method. */
  sender(method: string, base?: Base): Native {
    return native((call) => this.request(call, text(method), argument(call, 0, "url"), base));
  }

  /** A function that takes a method, after `skipped` other arguments, and then a URL. */
  methodSender(skipped = 0, base?: Base): Native {
    return native((call) =>
      this.request(call, argument(call, skipped, "method") ?? UNKNOWN, argument(call, skipped + 1, "url"), base)
    );
  }

  /** A client that has `get`, `post` and the like, and some other members. */
  client(members: Record<string, Value> = {}, base?: Base): Native {
    const get = (key: string): Value | undefined => {
      const verb = methodNamed(key);
      return verb ? this.sender(verb, base) : undefined;
    };
    return namespace(members, { model: this, get });
  }

  /** A function that makes routers, and the type of those. `present` gives a router as the program sees it. */
  routerMaker(framework: Framework, standing: Standing, present: (router: Router, making?: Call) => Value): Native {
    return {
      type: "native",
      call: (call) => {
        call.evaluator.calls.noteEffect(false);
        return present(this.router(framework, standing, call), call);
      },
      instance: () => present(this.router(framework, standing === "app" ? "assumed" : "part")),
    };
  }

  unknownRequest(place: Place): void {
    this.#requests.push(() => [unknownRequestAt(place)]);
  }

  /** For what can only be worked out once every file has been read. */
  atEnd(step: () => void): void {
    this.#lastSteps.push(step);
  }

  /** Reads the files that use a library which the models know, and all that those lead to. */
  survey(evaluator: Evaluator, isSeed: (file: string) => boolean, mayRunInBrowser = false): Findings {
    const suspects = new Suspects(this.sources.paths);
    evaluator.onUnseenMethod = (name, callee, call) => suspects.note(name, callee, call);
    const { sources, clients } = this;
    const hasSuspect = (file: string): boolean => sources.derived(HAS_SUSPECT, file);
    surveyFrom(sources, evaluator, (file) => isSeed(file) || hasSuspect(file) || clients.isSeed(file));
    for (const step of this.#lastSteps) step();
    const broken = [...evaluator.modules.values()].filter(({ program }) => program.failure).map(({ file }) => file);
    const { cutShort } = evaluator.calls;
    const unread = [
      ...unreadLibraries(sources, UNREAD_CLIENTS, "requests"),
      ...broken.length > 0
        ? [`Something may be missing from ${listed(broken)}, which could not be parsed in full.`]
        : [],
      ...cutShort.size > 0 ? [`Some calls in ${listed(cutShort)} were not followed, as they lead too deep.`] : [],
    ];
    const routes = [...this.routes, ...servedRoutes(this.#routers)];
    const requests = this.#requests.flatMap((finish) => finish());
    const declared = this.#routers.flatMap((router) => router.routes);
    suspects.addTo(routes, requests, declared.map(({ origin }) => origin));
    const serverFiles = importedBy(sources, declared.map(({ file }) => file));
    const isInBrowser = ({ stack }: FoundRequest): boolean =>
      mayRunInBrowser && !serverFiles.has(stack[stack.length - 1].file);
    return {
      routes,
      requests: requests.map((one) => isInBrowser(one) ? one : outsideBrowser(one)),
      uses: clients.uses,
      caveats: [...unreadLibraries(sources, UNREAD_SERVERS, "routes"), ...unread],
      unread,
    };
  }
}
