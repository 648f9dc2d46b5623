import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { withApproval } from "../protocol/token.ts";

/** `user`: the link went straight to the user. `exposed`: Claude saw it, so its page cannot approve tools. */
export type Trust = "user" | "exposed";

export const CODE_LIFETIME_MS = 10 * 60_000;

export function randomSecret(): string {
  return randomBytes(32).toString("base64url");
}

export function digestOf(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}

export function isSameSecret(given: string, expected: string): boolean {
  const [a, b] = [given, expected].map((secret) => new TextEncoder().encode(digestOf(secret)));
  return timingSafeEqual(a, b);
}

export function linkFor(port: number, code: string): string {
  return `http://127.0.0.1:${port}/#code=${code}`;
}

/** This process's tokens, and the single-use codes that are traded for them. A token is only ever sent in answer to a code. */
export class Access {
  readonly #key = randomSecret();
  readonly #tokens: Record<Trust, string> = { user: withApproval(this.#key, randomSecret()), exposed: this.#key };
  /** By digest, so that the time a look-up takes says nothing about a code. */
  readonly #codes = new Map<string, { trust: Trust; expires: number }>();

  issueCode(trust: Trust): string {
    const code = randomSecret();
    this.expectCode(digestOf(code), trust, Date.now() + CODE_LIFETIME_MS);
    return code;
  }

  /** Accepts a code that was made elsewhere and is known here by its digest alone. */
  expectCode(digest: string, trust: Trust, expires: number): void {
    this.#codes.set(digest, { trust, expires });
  }

  redeem(code: string): string | undefined {
    const grant = this.#codes.get(digestOf(code));
    this.#codes.delete(digestOf(code));
    return grant && grant.expires > Date.now() ? this.#tokens[grant.trust] : undefined;
  }

  trustOf(token: string): Trust | undefined {
    return (["user", "exposed"] as const).find((trust) => isSameSecret(token, this.#tokens[trust]));
  }
}
