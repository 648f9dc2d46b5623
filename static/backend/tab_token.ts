import { withoutApproval } from "../../lib/protocol/token.ts";

/**
 * Each tab keeps its own token in `sessionStorage`, so that opening a link changes what no other tab may do.
 * `localStorage` has the token that a tab without a link starts from.
 */
const KEY = "token";
const NO_TOKEN = "none";

export function tabToken(): string {
  return sessionStorage.getItem(KEY) ?? NO_TOKEN;
}

/** Keeps the token that a link was traded for. */
export function keepToken(token: string): void {
  sessionStorage.setItem(KEY, token);
  // Claude may control a browser in which one of its links was opened, so no new tab there may approve.
  if (localStorage.getItem(KEY) !== withoutApproval(token)) localStorage.setItem(KEY, token);
}

/** Nobody knows who saw a link that does not work, so a tab that starts from one may not approve. */
export function noteFailedLink(): void {
  sessionStorage.setItem(KEY, tabToken());
}

/** Takes the token of the browser's newest link, and says whether it differs. A tab that may not approve stays so. */
export function adoptSharedToken(): boolean {
  const [own, shared] = [sessionStorage.getItem(KEY), localStorage.getItem(KEY)];
  if (!shared || (own && withoutApproval(own) === withoutApproval(shared))) return false;
  sessionStorage.setItem(KEY, own && own === withoutApproval(own) ? withoutApproval(shared) : shared);
  return true;
}
