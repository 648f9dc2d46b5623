import { deepEqual, equal } from "node:assert/strict";
import fc from "fast-check";
import { fitLabel } from "../../lib/map/labels.ts";
import { GraphIndex } from "../../lib/protocol/graph_index.ts";
import { formatGroup, mapGroup, modulesOf } from "../../lib/protocol/groups.ts";
import { formatSubject, parseSubject } from "../../lib/protocol/subject.ts";

const indexOf = (ids) => new GraphIndex({ modules: ids.map((id) => ({ id })), edges: [] });
const filesOf = (index, part) => modulesOf(index, part).map(({ id }) => id);

Deno.test("a pattern holds exactly its files, whatever their names, in any subject", () => {
  const name = fc.array(fc.constantFrom("a", ",", " ", "{", "}", "#", "%2c", " -> ", "(b)", "\\", "é", "\n"), {
    minLength: 1,
  }).map((parts) => parts.join(""));
  fc.assert(
    fc.property(fc.uniqueArray(name, { minLength: 3 }), ([other, ...names]) => {
      const index = indexOf([other, ...names].map((name) => `src/${name}`));
      for (const group of [{ only: names }, { except: [other] }]) {
        const pattern = formatGroup({ folder: "src", ...group });
        deepEqual(filesOf(index, pattern), names.map((name) => `src/${name}`));
        const subjects = [
          { kind: "group", paths: [pattern] },
          { kind: "group", paths: [pattern, "src"] },
          { kind: "edge", from: pattern, to: "src" },
        ];
        for (const each of subjects) deepEqual(parseSubject(formatSubject(each), (path) => index.has(path)), each);
      }
    }),
    { seed: 20270104 },
  );
});

Deno.test("a family goes by whole words, a real path wins, and a pattern follows renames", () => {
  const index = indexOf(["useA.ts", "user.ts", "{a,b}/c.ts", "a"]);
  deepEqual(filesOf(index, "use*"), ["useA.ts"]);
  deepEqual(filesOf(index, "!{a,use*}"), ["user.ts", "{a,b}/c.ts"]);
  deepEqual(filesOf(index, "{a,b}"), ["{a,b}/c.ts"]);
  equal(mapGroup("src/{a.ts,b.ts}", (path) => path.replace("src", "lib").replace("a.ts", "z.ts")), "lib/{b.ts,z.ts}");
});

Deno.test("a label is cut where it differs least from the others", () => {
  const all = [
    "DropdownMenuItemContent.tsx",
    "DropdownMenuItemContentRadio.tsx",
    "somethingElseEntirely.ts",
    "useActiveUsersQuery +15",
  ];
  deepEqual(all.map((label) => fitLabel(label, all, ({ length }) => length <= 21)), [
    "Dropd…ItemContent.tsx",
    "Drop…ContentRadio.tsx",
    "somethingElseEntirel…",
    "useActiveUsersQu… +15",
  ]);
});
