import { type Place, placeText } from "../../protocol/system.ts";
import { listed } from "../../text/words.ts";
import type { Evaluator } from "../evaluator/evaluator.ts";
import { argument, type Models, namespace } from "../evaluator/builtins.ts";
import { text, textsOf, withHoles } from "../evaluator/strings.ts";
import { type Call, callsOf, isFromParameter, type Native, native, UNKNOWN, type Value } from "../evaluator/values.ts";
import { unreadLibraries } from "./libraries.ts";
import { type Findings, type FoundRequest, type FoundRoute, methodNamed, type Sources } from "./reader.ts";
import { importedBy, surveyFrom } from "./reach.ts";
import { type Framework, Router, type Standing } from "./router.ts";
import { ServiceClients } from "../services/clients.ts";
import { type Base, outsideBrowser, requestsFrom } from "./requests.ts";
import { RpcServices } from "./rpc_services.ts";
import { servedRoutes } from "./served.ts";
import { HAS_SUSPECT, Suspects, unknownRequestAt } from "./suspects.ts";

function sitesOf(call: Call): Place[] {
  return callsOf(call).map(({ site }) => site);
}

/** Gathers what the models of the libraries are told while one language's files are evaluated. */
export class Collector {
  /** Those whose full path is known from the start, such as a route file's. */
  readonly routes: FoundRoute[] = [];
  readonly clients: ServiceClients;
  readonly services: RpcServices = new RpcServices(this);
  readonly #routers: Router[] = [];
  readonly #requests: (() => FoundRequest[])[] = [];
  readonly #lastSteps: (() => void)[] = [];

  constructor(readonly sources: Sources) {
    this.clients = new ServiceClients(sources);
  }

  /** Looks a library's name up in the models, and then among the clients of services. */
  libraries(models: Models[]): (name: string) => Value | undefined {
    const byName = new Map(models.flatMap((model) => Object.entries(model)));
    return (name) => byName.get(name) ?? this.clients.library(name);
  }

  router(framework: Framework, standing: Standing, making?: Call): Router {
    const router = new Router(framework, standing, making && sitesOf(making).map(placeText));
    this.#routers.push(router);
    return router;
  }

  request(call: Call, method: Value, url: Value = UNKNOWN, base?: Base): Value {
    const inputs = [method, base?.(withHoles(url)) ?? UNKNOWN, ...textsOf(url)];
    call.evaluator.calls.noteEffect(inputs.some(isFromParameter));
    const [stack, urls] = [sitesOf(call), textsOf(url)];
    this.#requests.push(() => requestsFrom(stack, method, urls, base));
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
  client(members: Record<string, Value>, base?: Base): Native {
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
      ...unreadLibraries(sources, "requests"),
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
      caveats: [...unreadLibraries(sources, "routes"), ...unread],
      unread,
    };
  }
}
