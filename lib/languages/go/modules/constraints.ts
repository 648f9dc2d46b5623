import { nameOf } from "../../../protocol/paths.ts";

const UNIX = "aix android darwin dragonfly freebsd hurd illumos ios linux netbsd openbsd solaris".split(" ");
const SYSTEMS = [...UNIX, ..."js nacl plan9 wasip1 windows zos".split(" ")];
const PROCESSORS = `386 amd64 amd64p32 arm armbe arm64 arm64be loong64 mips mipsle mips64 mips64le mips64p32 mips64p32le
  ppc ppc64 ppc64le riscv riscv64 s390 s390x sparc sparc64 wasm`.split(/\s+/);
const PLATFORMS = new Set(["unix", ...SYSTEMS, ...PROCESSORS]);
/** A system that also builds the files of another. */
const KIN: Record<string, string> = { android: "linux", ios: "darwin", illumos: "solaris" };
const SUFFIX = new RegExp(`(?:_(${SYSTEMS.join("|")}))?(?:_(${PROCESSORS.join("|")}))?(?:_test)?$`);
/** Every combination of the tags is tried, so past these limits the files are taken to go together. */
const MOST_TAGS = 8;
const MOST_TOKENS = 200;

/** The condition under which a file is built, from its name and its `//go:build` line. Empty if it always is. */
export function conditionOf(path: string, constraint: string | undefined): string {
  const [, system, processor] = SUFFIX.exec(nameOf(path).split(".")[0]) ?? [];
  return [system, processor, constraint && `(${constraint})`].filter(Boolean).join(" && ");
}

/** Works a condition out from its innermost parentheses. */
function holds(tokens: string[], isSet: (tag: string) => boolean): boolean {
  const flat = (text: string): string => {
    const terms = text.replaceAll("!!", "").split("||");
    return terms.some((term) => term.split("&&").every((one) => one === "1" || one === "!0")) ? "1" : "0";
  };
  let text = tokens.map((token) => /^\w/.test(token) ? Number(isSet(token)) : token).join("");
  while (/\([^()]*\)/.test(text)) text = text.replace(/\(([^()]*)\)/g, (_, inner) => flat(inner));
  return flat(text) === "1";
}

/** Whether some choice of system, processor and tags meets both conditions. */
export function buildTogether(first: string, second: string): boolean {
  if (!first || !second || first === second) return true;
  const tokens: string[] = `(${first}) && (${second})`.match(/[\w.]+|&&|\|\||[!()]/g) ?? [];
  const tags = [...new Set(tokens).difference(PLATFORMS)].filter((token) => /^\w/.test(token));
  if (tags.length > MOST_TAGS || tokens.length > MOST_TOKENS) return true;
  const processors = ["", ...PROCESSORS.filter((processor) => tokens.includes(processor))];
  const choices = Array.from({ length: 2 ** tags.length }, (_, bits) => tags.filter((_, at) => bits & 2 ** at));
  return SYSTEMS.some((system) => {
    const platform = [system, KIN[system], UNIX.includes(system) ? "unix" : ""];
    return processors.some((processor) =>
      choices.some((set) => holds(tokens, (tag) => platform.includes(tag) || tag === processor || set.includes(tag)))
    );
  });
}
