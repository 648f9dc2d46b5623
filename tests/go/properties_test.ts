import { deepEqual, ok } from "node:assert/strict";
import fc from "fast-check";
import { arrows, scan } from "../graph/support.ts";
import { exploreFiles } from "../symbols/support.ts";

const SOURCE = `//go:build linux || (!cgo && arm64)

package shop

import (
	. "fmt"
	"iter"
)

//go:embed *.go
var files FS

type Node[T any, P interface{ *T; Walk() }] struct {
	*Node[T, P]
	Items map[string][]T \`json:"items"\`
}

type Walker interface { Walker; ~int | Size; Walk(depth int, rest ...string) (n *Node[int, *int], err error) }

const ( Small Size = 1 << iota; Large )

func (n *Node[A, B]) All(seq iter.Seq[A]) (out Size) {
	for key, items := range n.Items { defer func() { n.All(nil).Next(); Println(key, items[1:]) }() }
	switch v := any(n).(type) { case Walker, nil: _ = v; case *Size: go (*Size).Next(v) }
	select { case got, ok := <-make(chan Size): out, _ = got, ok; default: }
	return []Size{Small: Large}[0]
}
`;
const MANIFEST =
  `module x.io/m\n\ngo 1.24\n\nrequire (\n\tx.io/a v1.0.0 // indirect\n)\n\nreplace x.io/a v1.0.0 => ./a\n`;
const NOISE = [
  "{",
  "}",
  "(",
  ")",
  "[",
  "]",
  '"',
  "`",
  "/*",
  "\n",
  "\0",
  "func ",
  "type ",
  ".",
  ":=",
  "*",
  ",",
  "=>",
  "é𝒳",
];

/** The text with some runs of it cut out, or replaced by noise. */
function mangled(text) {
  const edit = fc.tuple(fc.nat(text.length), fc.oneof(fc.nat(6), fc.nat(text.length)), fc.constantFrom("", ...NOISE));
  return fc.array(edit, { minLength: 1, maxLength: 4 }).map((edits) =>
    edits.reduce((now, [at, length, noise]) => now.slice(0, at) + noise + now.slice(at + length), text)
  );
}

const HOSTILE = [
  `package shop\nvar x = ${"(".repeat(20_000)}1${")".repeat(20_000)}`,
  `package shop\nvar x = "a"${' + "a"'.repeat(20_000)}`,
  `package shop\ntype T struct{ *T }\nvar x T\nvar y = x${".T".repeat(3000)}`,
  `package shop\n${Array.from({ length: 5000 }, (_, at) => `var v${at} = v${at + 1}.Next()`).join("\n")}`,
  "package shop\ntype A B\ntype B A\ntype C = D\ntype D = C\ntype P *P\nvar a, b = b, a\nfunc f(a A, c C, p P) { a.X(); c.X(); p.X() }",
  "package shop\ntype G[T any] struct{ *G[[]T] }\nfunc f[T T, U interface{ U }](g G[int], t T, u U) { g.X(); t.X(); u[0].X(); f(g, t, u) }",
  `package shop\ntype P[A, B any] struct{}\nfunc d[T any](T) P[T, T]\nvar x = ${"d(".repeat(60)}1${")".repeat(60)}.X()`,
  `package shop\nimport "x.io/o"\nfunc d[T any](T) map[T]T\nvar x = o.F(${"d(".repeat(60)}1${")".repeat(60)}).X()`,
];

Deno.test("cut, mangled and hostile Go gives problems, and costs no other file", async () => {
  const samples = fc.sample(fc.tuple(mangled(SOURCE), mangled(MANIFEST)), { seed: 16, numRuns: 100 });
  const all = [...samples, ...HOSTILE.map((text) => [text, MANIFEST])];
  const files = Object.fromEntries(all.flatMap(([source, manifest], at) => [
    [`${at}/go.mod`, manifest],
    [`${at}/go.work`, manifest.replace("require", "use")],
    [`${at}/mangled.go`, source],
    [`${at}/good/size.go`, "package good\ntype Size int\nfunc (s Size) Next() Size { return s }"],
    [`${at}/good/use.go`, "package good\nvar _ = Size(1).Next()"],
  ]));
  using explorer = exploreFiles(files);
  const { edges, problems } = await scan(explorer.repo);
  deepEqual(
    arrows(edges.filter(({ from }) => from.includes("/good/"))).sort(),
    all.map((_, at) => `${at}/good/use.go -> ${at}/good/size.go`).sort(),
  );
  deepEqual(problems.filter(({ file }) => file.includes("/good/")), []);
  for (const name of ["mangled.go", "go.mod", "go.work"]) {
    ok(problems.filter(({ file }) => file.endsWith(name)).length > 10, name);
  }
  for (const file of all.map((_, at) => `${at}/mangled.go`)) {
    await explorer.symbols.exportsOf(file, files[file]);
    for (const { name, line, endLine } of (await explorer.symbols.outline(file)).symbols.slice(0, 12)) {
      ok(line >= 1 && endLine >= line, `${file}#${name}`);
      await Promise.all([explorer.symbols.callers(`${file}#${name}`), explorer.symbols.callees(`${file}#${name}`)]);
    }
  }
});
