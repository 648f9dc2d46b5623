/** Matches a code span as whole words, across any white space. `parse()` names `parse`. */
function patternFor(span: string): RegExp {
  const code = span.trim().replace(/(?<=[\w$])\(\)$/, "");
  const body = code.split(/\s+/).map((part) => RegExp.escape(part)).join("\\s+");
  return new RegExp(
    `${/^[\w$]/.test(code) ? "(?<![\\w$])" : ""}${body}${/[\w$]$/.test(code) ? "(?![\\w$])" : ""}`,
    "g",
  );
}

/** A span that only spells the cited file's name claims nothing about its lines, and is left out. */
export function claimsAmong(spans: string[], path: string): string[] {
  return spans.filter((span) => !`/${path}`.endsWith(`/${span.replace(/[:#]L?\d+(-L?\d+)?$/, "")}`));
}

/** In Go, a member stands in a method with that receiver, or in a type that may be one of a `type (…)` group. */
function goPatternFor(span: string): RegExp | undefined {
  const [, owner, member] = /^(?:\(\*?)?(\w+)\)?\.(?:\w+\.)*(\w+)(?:\(\))?$/.exec(span) ?? [];
  if (!owner) return undefined;
  const receiver = String.raw`^func ?\((?:\w+ )? ?\*?${owner}(?:\[[^\]\n]*\])?\) ?`;
  const group = String.raw`^\t${owner}(?:\[.*\])? +(?:struct|interface) \{\n(?:\t\t.*\n|\n)*\t\t+`;
  return new RegExp(String.raw`${member}\b(?<=(?:${receiver}|${group})${member})`, "gm");
}

/** Matches from where a name is declared to the next closing brace at the start of a line, or to the end. */
function declarationPattern(name: string): RegExp {
  const keyword = "(?:class|interface|namespace|enum|type|function|func|const|let|var)";
  return new RegExp(String.raw`\b${keyword} ${RegExp.escape(name)}(?![\w$])[^]*?(?:^\}|$(?![^]))`, "m");
}

/** The lines, counted from 1, at which a span stands. `Scene.add` also stands where `Scene`'s body has `add`. */
export function findSpan(lines: string[], span: string): { start: number; end: number }[] {
  const text = lines.join("\n");
  const matches = [...text.matchAll(patternFor(span))];
  const [, goPackage] = /^package (\w+)/m.exec(text) ?? [];
  // `store.Open` stands where the package `store` has `Open`.
  const isQualified = goPackage && matches.length === 0 && span.startsWith(`${goPackage}.`);
  const unqualified = isQualified ? findSpan(lines, span.slice(goPackage.length + 1)) : [];
  if (unqualified.length > 0) return unqualified;
  const inGo = goPackage && goPatternFor(span);
  if (inGo) matches.push(...text.matchAll(inGo));
  const [, owner, member] = /^([\w$]+)\.(?:[\w$]+\.)*(#?[\w$]+(?:\(\))?)$/.exec(span) ?? [];
  const declared = owner && declarationPattern(owner).exec(text);
  if (declared) {
    const inside = ({ index }: RegExpExecArray): boolean =>
      index > declared.index && index < declared.index + declared[0].length;
    matches.push(...text.matchAll(patternFor(member)).filter(inside));
  }
  let [line, counted] = [1, 0];
  return matches.sort((a, b) => a.index - b.index).map((match) => {
    for (; counted < match.index; counted++) if (text[counted] === "\n") line++;
    return { start: line, end: line + match[0].split("\n").length - 1 };
  });
}

/** Whether a span names something, as `parse` or `Config.parse()` does, and is no other piece of text. */
export function isName(span: string): boolean {
  return /^[\w$#.]+(\(\))?$/.test(span);
}
