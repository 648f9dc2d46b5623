import type { FurtherCall } from "../protocol/flow.ts";
import { handlerLabel, Handlers } from "../protocol/routes.ts";
import { splitSymbol } from "../protocol/subject.ts";
import type { Callees, Callers, CodeSymbol, Outline, Site } from "../protocol/symbols.ts";
import type { System } from "../protocol/system.ts";

// A handler's name, such as `POST`, often says nothing. These add its route before an answer becomes text.

function labelSymbol(symbol: CodeSymbol, handlers: Handlers): CodeSymbol {
  return { ...symbol, name: handlerLabel(symbol.name, handlers.named(symbol.file, symbol.name)) };
}

function labelFurther(calls: FurtherCall[] | undefined, handlers: Handlers): FurtherCall[] | undefined {
  function label(id: string): string {
    const [file, name] = splitSymbol(id) ?? [];
    return file && name ? `${file}#${handlerLabel(name, handlers.named(file, name))}` : id;
  }
  return calls?.map((call) => ({ ...call, symbol: label(call.symbol), via: label(call.via) }));
}

export function labelCallers(callers: Callers, system: System): Callers {
  const handlers = new Handlers(system);
  function label(site: Site): Site {
    const routes = handlers.around(site);
    return routes.length > 0 ? { ...site, enclosing: handlerLabel(routes[0].handler?.name, routes) } : site;
  }
  return {
    ...callers,
    symbol: labelSymbol(callers.symbol, handlers),
    sites: callers.sites.map(label),
    unresolved: callers.unresolved.map(label),
    further: labelFurther(callers.further, handlers),
  };
}

export function labelCallees(callees: Callees, system: System): Callees {
  const handlers = new Handlers(system);
  const label = (sites: Callees["sites"]): Callees["sites"] =>
    sites.map((site) => ({ ...site, target: labelSymbol(site.target, handlers) }));
  return {
    ...callees,
    symbol: labelSymbol(callees.symbol, handlers),
    sites: label(callees.sites),
    indirect: label(callees.indirect),
    further: labelFurther(callees.further, handlers),
  };
}

export function labelOutline(outline: Outline, system: System): Outline {
  const handlers = new Handlers(system);
  return { ...outline, symbols: outline.symbols.map((symbol) => labelSymbol(symbol, handlers)) };
}
