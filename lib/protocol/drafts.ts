import * as z from "zod";

/** A change to something that a page remembers. `base` is the stored value that the change was made to. */
export const memoryChangeSchema = z.object({ key: z.string().max(100_000), value: z.string(), base: z.string() });

export type MemoryChange = z.infer<typeof memoryChangeSchema>;
export type MemoryPush = { type: "memory"; key: string; value: string };

/** What the keys of unsent comments and of unsaved edits of panels start with. */
export const COMMENT_DRAFT = "draft:";
export const PANEL_DRAFT = "edit:";

export function isTypedText(key: string): boolean {
  return key.startsWith(COMMENT_DRAFT) || key.startsWith(PANEL_DRAFT);
}

/** The value to store. If another tab changed the same comment meanwhile, the text of both is kept. */
export function mergeChange({ key, value, base }: MemoryChange, stored: string): string {
  if (stored === base || !isTypedText(key)) return value;
  if (key.startsWith(PANEL_DRAFT)) return value || stored;
  if (value.includes(stored)) return value;
  if (value !== "" && stored.includes(value)) return stored;
  return base !== "" && stored.includes(base)
    ? stored.replace(base, () => value)
    : [stored, value].filter(Boolean).join("\n");
}

/** What the next explorer answers, sealed, once it has stored the drafts. No other program can make that. */
export const RECEIPT = "stored";

const NONCE_BYTES = 12;

async function cipherKey(secret: string): Promise<CryptoKey> {
  const bytes = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(secret));
  return await crypto.subtle.importKey("raw", bytes, "AES-GCM", false, ["encrypt", "decrypt"]);
}

/** Encrypts text for the next explorer. Any program may have taken the port that the last one left. */
export async function seal(text: string, secret: string): Promise<Blob> {
  const iv = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
  const plain = new TextEncoder().encode(text);
  return new Blob([iv, await crypto.subtle.encrypt({ name: "AES-GCM", iv }, await cipherKey(secret), plain)]);
}

/** Fails unless the bytes were sealed with this secret. */
export async function unseal(bytes: ArrayBuffer, secret: string): Promise<string> {
  const [iv, sealed] = [bytes.slice(0, NONCE_BYTES), bytes.slice(NONCE_BYTES)];
  return new TextDecoder().decode(
    await crypto.subtle.decrypt({ name: "AES-GCM", iv }, await cipherKey(secret), sealed),
  );
}
