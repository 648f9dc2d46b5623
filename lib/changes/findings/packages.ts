import { objectOf } from "../../languages/json.ts";
import type { Changes, Finding, Place } from "../../protocol/changes.ts";
import { nameOf } from "../../protocol/paths.ts";
import { parseJsonc } from "../../text/jsonc.ts";
import type { Comparison, Found } from "../comparison.ts";
import { codes } from "./wording.ts";

const FIELDS = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];

function listedIn(manifest: string): string[] {
  const json = objectOf(parseJsonc(manifest).value);
  return FIELDS.flatMap((field) => Object.keys(objectOf(json[field])));
}

/** The outside packages that a package.json newly lists, or that nothing imported before. */
export function packagesFound(comparison: Comparison, imported: Changes["newPackages"]): Found {
  const { now, files } = comparison;
  const own = new Set(now.graph.workspace.map(({ name }) => name));
  const listed = files.filter(({ file }) => nameOf(file) === "package.json").flatMap(({ file }) => {
    const [old, added] = [new Set(listedIn(comparison.textBefore(file))), [...comparison.lines(file).added]];
    return listedIn(comparison.textNow(file)).filter((name) => !old.has(name) && !own.has(name))
      .map((name) => ({ name, file, line: added.find(([, text]) => text.includes(`"${name}"`))?.[0] }));
  });
  const used = imported.map(({ name, importers: [file] }) => ({
    name,
    file,
    line: now.files.get(file)?.imports.find(({ target }) => target.type === "package" && target.name === name)?.line,
  }));
  const names = [...new Set([...used, ...listed].map(({ name }) => name))];
  const finding: Finding = {
    kind: "package",
    text: `New ${names.length === 1 ? "package" : "packages"} ${codes(names)}`,
    places: [...listed, ...used].map(({ name, file, line }): Place => ({ file, line, note: name })),
  };
  return { findings: names.length > 0 ? [finding] : [], checked: ["packages"] };
}
