import { deepEqual, match } from "node:assert/strict";
import { findSpan } from "../../lib/panels/spans.ts";
import { committed, compare } from "../changes/support.ts";
import { checkShapes } from "../symbols/shapes.ts";
import { exploreFiles, places } from "../symbols/support.ts";
import { SHAPES } from "./shapes.ts";
import { goModule, marked } from "./support.ts";

/** A comment says what its line calls. `?` marks a call that cannot be resolved, and `ref` a mere reference. */
const FILES = goModule({
  "pets/pets.go": `
    type Cat struct{ Friend *Dog }
    func (*Cat) Speak() {}
    func (*Cat) Name() string { return "" }
    type Dog struct{}
    func (Dog) Speak() {}
    func (Dog) Name() int { return 0 }
    func (Dog) Close() error { return nil }
    type Half struct{}
    func (Half) Speak() {}
    type Whole struct{ Half }
    func (Whole) Name() string { return "" }
    type Kitten = Cat
    type Lion Cat
    type Litter []*Cat
    func (Litter) All() func(func(int, *Cat) bool) { return nil }
    func Pair() (*Cat, Dog) { return nil, Dog{} }
    const ( Small Size = iota; Large )
    type Size int
    func (Size) Speak() {}`,
  "types.go": `
    import ("maps"; "slices"; "sync"; "sync/atomic"; "x.io/m/pets")
    var cat, dog = pets.Pair()
    func shapes(litter pets.Litter, byName map[string]pets.Dog, cats chan *pets.Kitten, lion pets.Lion) {
      cat.Speak() // cat
      dog.Speak() // dog
      lion.Friend.Speak() // dog
      (pets.Large + 1).Speak() // size
      (<-cats).Speak() // cat
      select { case one, ok := <-cats: one.Speak(); _ = ok } // cat
      litter[1:][0].Speak() // cat
      append(litter, nil)[0].Speak() // cat
      for _, one := range litter.All() { one.Speak() } // cat
      for one := range maps.Values(byName) { one.Speak() } // dog
      slices.Collect(maps.Values(byName))[0].Speak() // dog
      slices.MaxFunc(litter, nil).Speak() // cat
      sync.OnceValue(func() pets.Dog { return dog })().Speak() // dog
      var current atomic.Pointer[pets.Cat]
      current.Load().Speak() // cat
      for _, test := range []struct{ pet pets.Dog }{{}} { test.pet.Speak() } // dog
      if cat := cat.Friend; true { cat.Speak() } else { cat.Speak() } // dog
      cat, other := pets.Pair(); cat.Speak(); _ = other // cat
      type local struct{ *pets.Cat }
      local{}.Speak() // cat
      new(dog).Speak() // dog
      handlers := []func(){cat.Speak} // cat-ref
      handlers[0]()
    }`,
  "generics.go": `
    import "x.io/m/pets"
    type Box[T any] struct{ items map[string]T }
    func (b Box[U]) Get() U { return b.items[""] }
    type Shelf[T any] struct{ Box[[]T] }
    func First[S ~[]E, E any](all S) E { return all[0] }
    func Map[A, B any](all []A, change func(A) B) []B { return nil }
    func Make[T any, P interface{ *T }]() P { return nil }
    func Unwrap[T any](from interface{ Get() T }) T { return from.Get() }
    func generics(litter pets.Litter, shelf Shelf[pets.Dog]) {
      First(litter).Speak() // cat
      First[pets.Litter](nil).Speak() // cat
      Map(litter, func(one *pets.Cat) pets.Dog { return dog })[0].Speak() // dog
      Make[pets.Cat]().Speak() // cat
      shelf.Get()[0].Speak() // dog
      Unwrap(Box[pets.Dog]{}).Speak() // dog
    }`,
  "interfaces.go": `
    import "io"
    type Pet interface { Speak(); Name() string }
    type Owner struct{ Pet }
    func greet[T Pet](owner Owner, pet T, closer io.Closer, anyone interface{ Speak() }) {
      owner.Speak() // cat half pet
      pet.Speak() // cat half pet
      anyone.Speak() // cat dog half size
      closer.Close() // close
    }`,
  "outside.go": `
    import ("os"; "github.com/samber/lo"; "github.com/a/robots")
    func outside(file *os.File, robot *robots.Robot) {
      lo.Must(cat, nil).Speak() // ?
      robots.New().Speak() // ?
      robots.New().Speak("twice")
      robot.Speak()
      robots.Speak()
      file.Close()
    }`,
  "native.go": 'import "C"\n//export OnEvent\nfunc OnEvent() {}',
  "store/driver.go": "type Driver interface{ Save() }\nfunc Keep(driver Driver) { driver.Save() }",
  "store/disk/disk.go": "type Disk struct{}",
  "store/disk/save.go": "func (Disk) Save() {}",
  "store/keep_test.go": "func init() { Keep(nil) }\nfunc init() {}",
});

Deno.test("Go callers", (test) => checkShapes(test, SHAPES, "main.go"));

Deno.test("Go's symbols", async (test) => {
  using explorer = exploreFiles(FILES);
  const { symbols } = explorer;
  const unique = (sites) => [...new Set(places(sites))].sort();

  await test.step("a receiver's type is followed through any expression, and a call of an unknown one is kept", async () => {
    for (const type of ["Cat", "Dog", "Half", "Size"]) {
      const { sites, unresolved } = await symbols.callers(`pets/pets.go#${type}.Speak`);
      const { call = [], reference = [] } = Object.groupBy(sites, ({ kind }) => kind);
      deepEqual(unique(call), marked(FILES, type.toLowerCase()), type);
      deepEqual(unique(reference), marked(FILES, `${type.toLowerCase()}-ref`), type);
      deepEqual(unique(unresolved), marked(FILES, "?"), type);
    }
  });

  await test.step("an interface's method has its calls, and its implementations as references", async () => {
    const { call, reference } = Object.groupBy((await symbols.callers("Pet.Speak")).sites, ({ kind }) => kind);
    deepEqual(places(call), marked(FILES, "pet"));
    deepEqual(reference.map(({ enclosing }) => enclosing), ["Cat.Speak", "Half.Speak"]);
  });

  await test.step("an interface of the standard library is named, with what it may hide", async () => {
    const { sites, caveats } = await symbols.callers("Dog.Close");
    deepEqual(places(sites), marked(FILES, "close"));
    deepEqual([sites[0].via, sites[0].enclosing], ["io.Closer.Close", "greet"]);
    match(caveats[0], /implements io\.Closer/);
  });

  await test.step("a function that C may call says so", async () => {
    match((await symbols.callers("OnEvent")).caveats.join(), /\/\/export/);
  });

  await test.step("a literal constructs its type", async () => {
    const { sites } = await symbols.callers("pets/pets.go#Dog");
    deepEqual(sites.filter(({ kind }) => kind !== "reference").map(({ kind, enclosing }) => [kind, enclosing]), [[
      "new",
      "Pair",
    ]]);
  });

  await test.step("the outline has types with their members, and tells namesakes apart", async () => {
    const rows = async (file) =>
      (await symbols.outline(file)).symbols.map((one) => `${one.kind} ${one.name} ${one.line}`);
    deepEqual(await rows("store/driver.go"), ["interface Driver 1", "method Driver.Save 1", "function Keep 2"]);
    deepEqual(await rows("store/keep_test.go"), ["function init 1", "function init~2 2"]);
    deepEqual((await symbols.search("litter.al", 1)).map(({ name }) => name), ["Litter.All"]);
  });

  await test.step("callees are the repo's, outside or unresolved", async () => {
    const { outside, unresolved } = await symbols.callees("outside.go#outside");
    deepEqual(
      outside.map(({ name }) => name).join(" "),
      "lo.Must robots.New ….Speak robots.New ….Speak robot.Speak robots.Speak file.Close",
    );
    deepEqual(places(unresolved), ["outside.go:4"]);
    deepEqual((await symbols.callees("greet")).unresolved, []);
    const { sites, indirect } = await symbols.callees("Keep");
    deepEqual([...sites, ...indirect].map(({ target }) => target.name), ["Driver.Save", "Disk.Save"]);
  });

  await test.step("impact goes through interfaces, and why names what is used", async () => {
    const { direct, tests } = await symbols.impact("store/disk/save.go");
    deepEqual([direct, tests].map((users) => users.map(({ file }) => file)), [["store/driver.go"], [
      "store/keep_test.go",
    ]]);
    const { imports } = await symbols.why("generics.go", "pets");
    deepEqual(imports.map(({ line, to, names }) => [line, to, names.sort()]), [
      [2, "pets/pets.go", ["Cat", "Cat.Speak", "Dog", "Dog.Speak", "Litter"]],
    ]);
  });
});

Deno.test("Go: changes tell a signature from a body, ignore layout, and list the tests", async () => {
  using repo = committed(goModule({
    "cart/cart.go": `
      func Total(cents int) int { return round(cents) }
      func round(cents int) int { return cents }
      func Same(a, b int) []int { return []int{a, b} }
      const ( Open = iota; Paid )`,
    "cart/cart_test.go": 'package cart_test\nimport "x.io/m/cart"\nvar _ = cart.Total(1)',
    "cart/other_test.go": "var _ = 1",
    "main.go": `import "x.io/m/cart"\nfunc main() { cart.Total(2) }`,
  }));
  repo.write({
    "cart/cart.go": `package cart
      func Total(cents, tax int) int { return round(cents) }
      func round(cents int) int { return cents + 1 }
      // Same has not changed.
      func Same(
        a, b int,
      ) []int {
        return []int{a, /* then */ b}
      }
      const ( Open = iota; Held; Paid )`,
  });
  const { exports, tests } = await compare(repo, "HEAD", "callers");
  deepEqual(exports.map(({ name, change }) => `${change} ${name}`), [
    "signature Total",
    "body round",
    "body Paid",
    "added Held",
  ]);
  deepEqual(places(exports[0].untouchedCallers), ["cart/cart_test.go:3", "main.go:2"]);
  deepEqual(tests, ["cart/cart_test.go"]);
});

Deno.test("Go: changes report what no longer compiles in untouched files", async () => {
  using repo = committed(goModule({
    "db/db.go": "type DB struct{ Name string }\nfunc Open() *DB\nfunc Find(id int)\nfunc Gone()\nfunc Log(all ...any)",
    "app/app.go": `import ("x.io/m/db"; "x.io/other")
      func Run() {
        handle := db.Open()
        db.Find(1)
        db.Gone()
        _ = db.DB{Name: "a"}
        db.Log(1, 2)
        db.Find(other.Pair())
      }`,
  }));
  repo.write({
    "db/db.go": `package db\nimport "x.io/m/app"\ntype DB struct{}\nfunc Open() (*DB, error)\nfunc Find(id, depth int)
      func Log(level int, all ...any) { app.Run() }`,
  });
  const { breaks } = await compare(repo, "HEAD", "callers");
  deepEqual(breaks.map(({ file, line, message }) => `${file}:${line} ${message}`).sort(), [
    "app/app.go:1 Importing x.io/m/db makes an import cycle",
    "app/app.go:3 Open returns 2 values, but is assigned to 1 variable",
    "app/app.go:4 Find takes 2 arguments, but is given 1",
    "app/app.go:5 The package db declares no Gone",
    "app/app.go:6 DB has no field or method Name",
    "db/db.go:2 Importing x.io/m/app makes an import cycle",
  ]);
});

Deno.test("Go: a new use of a name that a generator may write is no break, and a name that went is", async () => {
  using repo = committed(goModule({
    "kind/kind.go": "\n//go:generate stringer -type Kind\ntype Kind int\nfunc Gone()",
    "view/home.templ": "",
    "view/view.go": "",
    "plain/plain.go": "",
    "main.go": 'import "x.io/m/kind"\nfunc main() { kind.Gone() }',
  }));
  repo.write(goModule({
    "kind/kind.go": "\n//go:generate stringer -type Kind\ntype Kind int\nvar _ = Kind(1).String()",
    "view/view.go": "var _ = Home()",
    "plain/plain.go": "var _ = Typo()",
  }));
  const { breaks, caveats } = await compare(repo, "HEAD", "callers");
  deepEqual(places(breaks).sort(), ["main.go:2", "plain/plain.go:1"]);
  match(caveats.join(), /not read: .*view\/view\.go/);
});

Deno.test("Go: a citation may name a member with its type, and a declaration with its package", () => {
  const lines = [
    "package store",
    "func (s *Store[T]) List() {}",
    "func (Other) List() {}",
    "func Open() {}",
    "type (",
    "\tRow struct {",
    "\t\tName string",
    "\t\tID   int",
    "\t}",
    ")",
  ];
  const spans = [
    "Store.List",
    "(*Store).List()",
    "Other.List",
    "store.Open",
    "store.Store.List",
    "Row.ID",
    "Row.List",
    "db.Open",
  ];
  deepEqual(spans.map((span) => findSpan(lines, span).map(({ start }) => start)), [
    [2],
    [2],
    [3],
    [4],
    [2],
    [8],
    [],
    [],
  ]);
});
