import { nameOf } from "../../../protocol/paths.ts";

const UNIX = "aix android darwin dragonfly freebsd hurd illumos ios linux netbsd openbsd solaris".split(" ");
const SYSTEMS = [...UNIX, ..."js nacl plan9 wasip1 windows zos".split(" ")];
const PROCESSORS = "386 amd64 arm arm64 loong64 mips mipsle mips64 mips64le ppc64 ppc64le riscv64 s390x sparc64 wasm"
  .split(" ");
const PLATFORMS = new Set(["unix", ...SYSTEMS, ...PROCESSORS]);
/** A system that also builds the files of another. */
const KIN: Record<string, string> = { android: "linux", ios: "darwin", illumos: "solaris" };
const SUFFIX = new RegExp(`(?:_(${SYSTEMS.join("|")}))?(?:_(${PROCESSORS.join("|")}))?(?:_test)?\\.go$`);
/** Every combination of the tags is tried, so past these limits the files are taken to go together. */
const MOST_TAGS = 8;
const MOST_TOKENS = 200;

/** The condition under which a file is built, from its name and its `//go:build` line. Empty if it always is. */
export function conditionOf(path: string, constraint: string | undefined): string {
  const [, system, processor] = SUFFIX.exec(nameOf(path)) ?? [];
  return [system, processor, constraint && `(${constraint})`].filter(Boolean).join(" && ");
}

function holds(tokens: string[], isSet: (tag: string) => boolean): boolean {
  let at = 0;
  function operand(): boolean {
    const token = tokens[at++];
    if (token === "!") return !operand();
    if (token !== "(") return isSet(token);
    const inner = either();
    at++;
    return inner;
  }
  function series(operator: string, next: () => boolean): boolean[] {
    const values = [next()];
    while (tokens[at] === operator) {
      at++;
      values.push(next());
    }
    return values;
  }
  function either(): boolean {
    return series("||", () => series("&&", operand).every(Boolean)).some(Boolean);
  }
  return either();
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
