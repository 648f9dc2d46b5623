import { languageOf } from "../../languages/mod.ts";
import type { Break, ChangedExport, Finding } from "../../protocol/changes.ts";
import { placeText } from "../../protocol/system.ts";
import { count } from "../../text/words.ts";
import type { Found } from "../comparison.ts";
import { code } from "./wording.ts";

/** The calls that were left as they were, of a function without types whose parameters changed. */
export function uncheckedCallersFound(exports: ChangedExport[], breaks: Break[]): Found {
  const broken = new Set(breaks.map(placeText));
  const reshaped = exports.filter(({ file, change, compatible }) =>
    change === "signature" && !compatible && languageOf(file)?.untyped?.test(file)
  );
  const findings = reshaped.flatMap(({ name, untouchedCallers }): Finding[] => {
    const places = untouchedCallers.filter((site) => site.kind !== "reference" && !broken.has(placeText(site)))
      .map(({ file, line, snippet }) => ({ file, line, note: snippet }));
    const text = `${code(name)} has other parameters, and ${count(places.length, "call")} stayed the same`;
    return places.length > 0 ? [{ kind: "callers", text, places }] : [];
  });
  return { findings };
}
