import type { Place } from "../../protocol/system.ts";
import { optionsOf } from "../evaluator/options.ts";
import { joinWithSlashes } from "../evaluator/string_functions.ts";
import { fromParts, HOLE, stringOf, text, textsOf, withHoles } from "../evaluator/strings.ts";
import { isNothing, type Text, type Value } from "../evaluator/values.ts";
import type { FoundRequest } from "./reader.ts";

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

/** Only a browser completes a bare path. Elsewhere, a host was put before it in a way that was not seen. */
export function outsideBrowser(request: FoundRequest): FoundRequest {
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

/** Each request that a call may make, by its methods, URLs and bases. */
export function requestsFrom(stack: Place[], method: Value, urls: Text[], base: Base | undefined): FoundRequest[] {
  const wholes = urls.flatMap((url) => underBase(base, markQuery(url))).flatMap((url) => urlsOf(url, method));
  return wholes.flatMap((url) =>
    optionsOf(method).map((verb) => ({
      stack,
      method: isNothing(verb) || stringOf(verb) === "" ? "GET" : stringOf(verb)?.toUpperCase(),
      url: withHoles(url),
      base: typeof url.parts[0] === "object" ? url.parts[0].name : undefined,
    }))
  );
}
