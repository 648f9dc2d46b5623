import { HOLE } from "../languages/http/reader.ts";

/** Where a request goes, as far as its URL tells. */
type Address =
  | { to: "outside"; host: string }
  /** A `relative` path depends on the page that it is used on. After a `base`, an unknown start, it may go anywhere. */
  | { to: "own" | "relative" | "base"; path: string }
  /** Not over HTTP, as with a `data:` URL. */
  | { to: "nowhere" };

const OWN_HOST = /^(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])$/;
const ORIGIN = new RegExp(`^(?:(?:https?|wss?|${HOLE}+):?)?//([^/?#]*)(.*)`, "is");
const AUTHORITY = new RegExp(`^(?:.*@)?([\\w.${HOLE}-]+|\\[[\\da-f:]+\\])(?::[\\d${HOLE}]*)?$`, "is");

/** Without its query, and with a hole for each placeholder that an SDK fills in. */
function pathOf(url: string): string {
  return url.replace(/[?#].*/s, "").replace(/\{[^{}/]*\}|(?<=\/):[A-Za-z]\w*/g, HOLE).replace(/\uE000+/g, HOLE);
}

export function addressOf(url: string): Address {
  const [, authority, rest] = ORIGIN.exec(url) ?? [];
  if (authority === undefined) {
    if (/^[a-z][\w+.-]*:/i.test(url)) return { to: "nowhere" };
    const path = pathOf(url);
    return path.startsWith(HOLE)
      ? { to: "base", path: path.slice(1) }
      : { to: path.startsWith("/") ? "own" : "relative", path };
  }
  // A password may hold a slash or a question mark, and what looks like the host is then the user's name.
  const mayBeCredentials = !authority.includes("@") && authority.includes(":") && /^(\?.*|[^?]*[^/])@/.test(rest);
  const host = mayBeCredentials ? undefined : AUTHORITY.exec(authority)?.[1].toLowerCase();
  if (!host) return { to: "base", path: "" };
  // A hole that follows the host may be its port, or the whole path.
  const name = host.replace(/(?<=[a-z\d])\uE000+$/, "");
  if (OWN_HOST.test(name)) {
    return name === host && (rest || !authority.endsWith(HOLE))
      ? { to: "own", path: pathOf(rest) }
      : { to: "base", path: pathOf(rest) };
  }
  const known = name.replace(/^.*\uE000[^.]*/s, "*");
  return /^[^*]|^\*\.[^.]+\.[a-z]/.test(known) ? { to: "outside", host: known } : { to: "base", path: pathOf(rest) };
}
