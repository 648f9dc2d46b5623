import { deepEqual } from "node:assert/strict";
import { globMatcher, safePattern } from "../../lib/languages/patterns.ts";

Deno.test("a config's regular expression is used unless it could take very long", () => {
  const usual = [
    "^@/(.*)$",
    "\\.(css|less|sass|scss|styl|png|svg)$",
    "^(?:\\.{1,2}/.*)\\.js$",
    "^(ab)+[*+]\\*$",
    "^@(a|b)/(.*)/(.*)/(.+)$",
  ];
  const slow = [
    "(a+)+$",
    "(a|a|\n)+$",
    "(a|a)*$",
    "(?:a?){30}a{30}",
    ".*.*.*.*x",
    "^.*a.*a.*a.*x",
    "^a|.*.*.*x",
    "(a|a|a|a|a|a|a|a)".repeat(10),
    "(a|a)".repeat(30),
    "a?".repeat(30),
    "(",
  ];
  deepEqual([...usual, ...slow].filter((source) => safePattern(source, "")), usual);
  deepEqual([20, 200].map((length) => Boolean(safePattern(".*.*.*.*x", "", length))), [true, false]);
});

Deno.test("a glob that could take seconds for one name matches nothing, and the others still count", () => {
  const matches = globMatcher("src", [
    `${"*a".repeat(20)}*b`,
    "**/*.*.test.*",
    "*/*/*/*/*/*/*.md",
    "{*.a.*,*.b.*,*.c.*,*.d.*}",
  ]);
  const paths = [`src/${"a".repeat(60)}`, "src/x/a.b.test.ts", "src/1/2/3/4/5/6/a.md", "src/x.d.js"];
  deepEqual(paths.map(matches), [false, true, true, true]);
});
