import type { ExportFingerprint } from "../../../protocol/symbols.ts";
import { hashOf } from "../../../repo/mod.ts";
import type { Source } from "../types/program.ts";
import { symbolsOf } from "./outline.ts";

const TOKEN = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|`[^`]*`?|[\p{L}\p{N}_]+|\S/gu;

/** Comments and layout do not count, nor do the commas and semicolons that come and go with line breaks. */
function fingerprint(text: string): string {
  const tokens = (text.replaceAll("\r", "").match(TOKEN) ?? []).filter((token) => !/^(\/[/*]|;)/.test(token));
  return hashOf(tokens.filter((token, at) => token !== "," || !/^[)}\]]/.test(tokens[at + 1])).join(" "));
}

/** Every top-level declaration, since the package's other files may use one that is not exported. */
export function fingerprintsOf(file: Source, text: string): ExportFingerprint[] {
  return [...symbolsOf(file)].flatMap(([declared, { name, kind, line, exported }]) => {
    const { kind: form, container, start, position, end, body: bodyStart = end, rank } = declared;
    if (container !== "" && form !== "method") return [];
    // A group of one may gain a second member, and with it lose the keyword from its text.
    const signature = fingerprint(text.slice(form === "method" ? start : position, bodyStart));
    const body = fingerprint(`${rank ?? ""} ${text.slice(bodyStart, end)}`);
    return { name, kind, line, isPrivate: !exported, signature, body };
  });
}
