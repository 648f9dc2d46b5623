import { deepEqual, equal, match, ok } from "node:assert/strict";
import { query, run } from "../support/cli.ts";
import { committed, compare, explorerOf, findingsOf, placesOf } from "./support.ts";

const RUN = "export function run() {}\n";
const calls = (from, args = "") => `import { run } from "${from}";\nrun(${args});\n`;
const CART = (members) => `export class Cart { ${members} }\nexport const cart = new Cart();\n`;
const WRONG = 'export const size: number = "big";\n';
const BOXED = 'import type { Item } from "./lib";\ntype Box<T extends { id: 1 }> = T;\nexport type A = Box<Item>;';
const OPENER = '<a (click)="open(null)"></a>';
const ANGULAR = (parameters, page) =>
  `import { Component } from "@angular/core";
  @Component({ ${page ? `templateUrl: "./${page}"` : `template: '${OPENER}'`} })
  export class Page { open(${parameters}) {} }`;
const LOOSE = { compilerOptions: { strict: false } };

/**
 * Each case is a folder: its files, the edit (`null` deletes), and the places that must be breaks. `uses` are those
 * that an export must list as untouched callers too.
 */
const CASES = {
  "an export under another name is removed": {
    files: { "lib.ts": "function inner() {} export { inner as run };", "use.ts": calls("./lib") },
    edit: { "lib.ts": "export {};" },
    breaks: ["use.ts:1"],
    uses: ["use.ts:1"],
  },
  "an export * is removed": {
    files: { "lib.ts": RUN, "index.ts": 'export * from "./lib";', "use.ts": calls("./index") },
    edit: { "index.ts": "export {};" },
    breaks: ["use.ts:1"],
    uses: ["use.ts:1"],
  },
  "an inner export * is removed": {
    files: {
      "lib.ts": RUN,
      "in.ts": 'export * from "./lib";',
      "out.ts": 'export * from "./in";',
      "use.ts": calls("./out"),
    },
    edit: { "in.ts": "export {};" },
    breaks: ["use.ts:1"],
    uses: ["use.ts:1"],
  },
  "the file behind an export * is deleted": {
    files: { "lib.ts": RUN, "index.ts": 'export * from "./lib";', "use.ts": calls("./index") },
    edit: { "lib.ts": null },
    breaks: ["index.ts:1", "use.ts:1"],
    uses: ["use.ts:1"],
  },
  "a method is removed": {
    files: { "lib.ts": CART("add() {}"), "use.ts": 'import { cart } from "./lib";\ncart.add();' },
    edit: { "lib.ts": CART("") },
    breaks: ["use.ts:2"],
    uses: ["use.ts:2"],
  },
  "a method is removed in JavaScript": {
    files: { "lib.js": CART("add() {}"), "use.js": 'import { cart } from "./lib.js";\ncart.add();' },
    edit: { "lib.js": CART("") },
    breaks: ["use.js:2"],
    uses: ["use.js:2"],
  },
  "a CommonJS export is removed": {
    files: {
      "lib.cjs": "exports.run = () => {};\nexports.stay = 1;",
      "use.cjs": 'const lib = require("./lib.cjs");\nlib.run();',
    },
    edit: { "lib.cjs": "exports.stay = 1;" },
    breaks: ["use.cjs:2"],
  },
  "a default export becomes a named one": {
    files: { "lib.ts": "export default function run() {}", "use.ts": 'import go from "./lib";\ngo();' },
    edit: { "lib.ts": RUN },
    breaks: ["use.ts:1"],
    uses: ["use.ts:1"],
  },
  "a caller only gains a comment": {
    files: { "lib.ts": RUN, "use.ts": calls("./lib"), "mended.ts": calls("./lib") },
    edit: {
      "lib.ts": "export function run(n: number) {}",
      "use.ts": `// Why.\n${calls("./lib")}`,
      "mended.ts": calls("./lib", "1"),
    },
    breaks: ["use.ts:3"],
    uses: ["use.ts:3"],
  },
  "a type reaches a file that never names it": {
    files: {
      "user.ts": "export interface User {\n  name: string;\n}",
      "save.ts": 'import type { User } from "./user";\nexport function save(user: User) {}',
      "api.ts": 'import { save as store } from "./save";\nexport default { store };',
      "use.ts": 'import api from "./api";\napi.store({ name: "" });',
    },
    edit: { "user.ts": "export interface User {\n  name: string;\n  age: number;\n}" },
    breaks: ["use.ts:2"],
  },
  "an inferred result changes in a private helper": {
    files: {
      "lib.ts": "function make() {\n  return { a: 1 };\n}\nexport function get() {\n  return make();\n}",
      "use.ts": 'import * as lib from "./lib";\nlib.get().a;',
    },
    edit: { "lib.ts": "function make() {\n  return { b: 1 };\n}\nexport function get() {\n  return make();\n}" },
    breaks: ["use.ts:2"],
  },
  "a global type changes": {
    files: {
      "env.d.ts": "interface Shared {\n  mode: string;\n}",
      "use.ts": "export const f = (one: Shared) => one.mode;",
    },
    edit: { "env.d.ts": "interface Shared {\n  kind: string;\n}" },
    breaks: ["use.ts:1"],
  },
  "a component's script uses what is gone": {
    files: {
      "lib.ts": RUN,
      "Use.vue": `<template><p /></template>\n<script setup lang="ts">\n${calls("./lib")}</script>`,
    },
    edit: { "lib.ts": "export {};" },
    breaks: ["Use.vue:3"],
  },
  "a file no longer parses": {
    files: { "a.ts": RUN },
    edit: { "a.ts": `${RUN}const = ;\n` },
    breaks: ["a.ts:2"],
  },
  "new code is wrong beside a package that is not installed": {
    files: { "lib.ts": "export function twice(n: number) { return n * 2; }" },
    edit: { "use.ts": 'import { pad } from "absent";\nimport { twice } from "./lib";\npad(twice("2"));\nnowhere();' },
    breaks: ["use.ts:3", "use.ts:4"],
  },
  "an old error is copied": {
    files: { "a.ts": `${RUN}run(1);\n` },
    edit: { "a.ts": `${RUN}run(1);\nconsole.log();\nrun(1);\n` },
    breaks: ["a.ts:4"],
  },
  "null breaks a strict package only": {
    files: {
      "lib.ts": 'export function name(): string { return ""; }',
      "use.ts": 'import { name } from "./lib";\nname().length;',
      "loose/tsconfig.json": LOOSE,
      "loose/use.ts": 'import { name } from "../lib";\nname().length;',
    },
    edit: { "lib.ts": "export function name(): string | null { return null; }" },
    breaks: ["use.ts:2"],
  },
  "an old error moves down, and to another file": {
    files: { "a.ts": WRONG, "b.ts": `${RUN}export const flag: boolean = 1;\n` },
    edit: { "a.ts": `// One.\n// Two.\n${WRONG}`, "b.ts": RUN, "c.ts": "export const flag: boolean = 1;\n" },
    breaks: [],
  },
  "a change is compatible": {
    files: { "lib.ts": `${RUN}export const labels = { a: 1 };`, "use.ts": calls("./lib") },
    edit: { "lib.ts": "export function run(n = 1) {}\nexport const labels = { a: 1, b: 2 };" },
    breaks: [],
  },
  "a function moves behind its barrel": {
    files: {
      "a.ts": RUN,
      "b.ts": "export {};",
      "index.ts": 'export * from "./a";\nexport * from "./b";',
      "use.ts": calls("./index"),
    },
    edit: { "a.ts": "export {};", "b.ts": RUN },
    breaks: [],
    uses: [],
  },
  "a new mock lacks a member that only a later TypeScript has": {
    files: { "mock.ts": "export {};" },
    edit: {
      "mock.ts": `export class Mock implements IntersectionObserver {
        root = null; rootMargin = ""; thresholds = [];
        disconnect() {} observe() {} unobserve() {} takeRecords() { return []; }
      }`,
    },
    breaks: [],
  },
  "new code is right but its packages are not installed": {
    files: { "icons.ts": 'export * from "absent-icons";' },
    edit: {
      "view.tsx": [
        'import { Component, useState } from "absent";',
        'import { readFileSync } from "node:fs";',
        'import { Star } from "./icons";',
        "function Row(props: { label: string; children: string }) { return <li>{props.label}</li>; }",
        "export class Old extends Component { render() { return this.props.title; } }",
        "export function List() {",
        "  const [items] = useState(readFileSync(process.env.LIST ?? import.meta.env.LIST));",
        "  const names = Object.values(items).map((item) => item.name);",
        '  return <Star>{items.map((item) => <Row key={item} label="">text</Row>)}{names}</Star>;',
        "}",
      ].join("\n"),
      "view.test.ts": 'describe("view", () => it("runs", () => expect(vi.fn()).toBeDefined()));',
    },
    breaks: [],
  },
  "a new use needs members that a type inherits from a package which is not installed": {
    files: {
      "row.tsx": `import type { BoxProps } from "absent";
        export interface Props extends BoxProps { label?: string }
        export type Wide = Props & { wide?: true };
        interface Named { name?: string }
        export interface Own extends Named {}
        export const Row = (props: Props) => <li>{props.label}</li>;
        export const Cell = (props: { label?: string }) => <td>{props.label}</td>;`,
    },
    edit: {
      "use.tsx": `import { Cell, type Own, type Props, Row, type Wide } from "./row";
        export const row = <Row label="a" padding="2" />, bare = <Row padding="2" />;
        export const props: Props = { padding: 2 }, wide: Wide = { padding: 2 };
        export const widthOf = (all: Props): { width: number } => all;
        export const cell = <Cell label="a" padding="2" />;
        export const own: Own = { padding: 2 };`,
    },
    breaks: ["use.tsx:5", "use.tsx:6"],
  },
  "untouched code meets a fallback for absent types, and a member that was taken away": {
    files: {
      "lib.ts": `import { load } from "absent";
        export interface Item extends Error { gone: 1 }
        export const all = () => load();`,
      "use.ts": `import { all, type Item } from "./lib";
        import * as React from "absent";
        export const nameOf = (event: React.Event) => all()[0].heading;
        export const goneOf = (item: Item) => item.gone;`,
    },
    edit: {
      "lib.ts": `import { load } from "absent";
        export interface Item extends Error {}
        type Keyed = { id: 1 };
        const sorted = <T extends Keyed>(items: T[]): T[] => items;
        export const all = () => sorted(load());`,
      "use.ts": `import { all, type Item } from "./lib";

        export const nameOf = (event: React.Event) => all()[0].heading;
        export const goneOf = (item: Item) => item.gone;`,
    },
    breaks: ["use.ts:4"],
  },
  "new names come from a page, or from the module that is added to": {
    files: { "module.js": "export {};" },
    edit: {
      "classic.js": "console.log(pageTitle);",
      "more.ts": 'export {};\ndeclare module "absent" { interface Meta<T extends RowData> { row: T } }',
      "module.js": "export const size = pageSize;",
    },
    breaks: ["module.js:1"],
  },
  "new code rests on a test runner's globals, a template's helpers and an empty interface": {
    files: {
      "image.ts": `import type { Attributes } from "absent";
        interface Marked { node?: 1 }
        interface Props extends Attributes, Marked {}
        export function image(props: Props) {}`,
      "Page.vue": '<script setup lang="ts"></script>\n<template>\n<Card />\n</template>',
    },
    edit: {
      "use.ts": 'import { image } from "./image";\nimage({ src: "a" });',
      "meta.ts": 'import "reflect-metadata";\nReflect.getMetadata("a", {});',
      "each.test.ts": 'it.each([1])("runs", (size) => size);',
      "Page.vue": '<script setup lang="ts"></script>\n<template>\n<Card />\n<Card />\n</template>',
    },
    breaks: [],
  },
  "new code takes a worker, a computed path and a global tag": {
    files: { "work.ts": "export {};", "old.ts": "export const old = $localize`Old`;" },
    edit: {
      "use.ts": 'import Work from "./work?worker";\nnew Work($localize`New`);\nimport(`${location.origin}/a.js`);',
    },
    breaks: [],
  },
  "an old error becomes one of another kind": {
    files: { "lib.ts": "export type Item = { a: 1 };", "use.ts": BOXED },
    edit: { "lib.ts": "export type Item = { a: 1 } | { b: 1 };" },
    breaks: [],
  },
  "new imports lead to what git ignores, or the base lacked too": {
    files: {
      "old.ts": 'import "./messages";',
      ".gitignore": "generated/\n*.gen.ts\n*.js\nlocal.py\n",
      "tsconfig.json": { compilerOptions: { paths: { "@/*": ["./*"] } } },
      "go.mod": "module example.com/app\n",
    },
    edit: {
      "use.ts": 'import "@/generated/client";\nimport "./generated";\nimport "./routes.gen";\nimport "./absent.js";',
      "more/use.ts": 'import "../messages";',
      "use.py": "from .local import KEY\nfrom .absent import OTHER\n",
      "use.go": 'package app\nimport _ "example.com/app/generated"\nimport _ "example.com/app/absent"\n',
    },
    breaks: ["use.go:3", "use.py:2", "use.ts:4"],
  },
  "a file is deleted that has the name of an ignored folder, or that a computed path led to": {
    files: {
      ".gitignore": "env/\n",
      "env.ts": "export {};",
      "words/en.ts": "export {};",
      "use.ts": 'import "./env";\nexport const load = (name: string) => import(`./words/${name}.ts`);',
    },
    edit: { "env.ts": null, "words/en.ts": null },
    breaks: ["use.ts:1", "use.ts:2"],
  },
  "a line that had a doubtful error gains a real one": {
    files: {
      "lib.ts": "export function run(a: number) {}",
      "use.ts": `import type { Base } from "absent";
        import { run } from "./lib";
        interface Props extends Base { own: 1 }
        export const show = (props: Props) => run(props.size);`,
      "cart.js": CART("add() {}"),
      "buy.js": 'import { cart } from "./cart.js";\ncart.add(1);',
    },
    edit: { "lib.ts": "export function run(a: number, b: number) {}", "cart.js": CART("") },
    breaks: ["buy.js:2", "use.ts:4"],
  },
  "new code misspells a member of the DOM": {
    files: {},
    edit: { "use.ts": 'export const root = document.getElementByID("root");' },
    breaks: ["use.ts:1"],
  },
  "a name is missing outside the module that is added to": {
    files: {},
    edit: { "use.ts": 'declare module "absent" {\n  interface Meta { row: Row }\n}\nexport const app = start();' },
    breaks: ["use.ts:4"],
  },
  "a template passes an argument that is gone": {
    files: {
      "package.json": { dependencies: { "@angular/core": "1" } },
      "page.ts": ANGULAR("name: string"),
    },
    edit: { "page.ts": ANGULAR("") },
    breaks: ["page.ts:2"],
  },
  "a template in a file of its own uses members that are gone": {
    files: {
      "package.json": { dependencies: { "@angular/core": "1" } },
      "user.ts": "export interface User { name: string; age: number }",
      "card.ts": `import { Component } from "@angular/core";
        import type { User } from "./user";
        import raw from "./raw.html?raw";
        @Component({ templateUrl: "./card.html" })
        export class Card { user?: User; }`,
      "card.html": "<p>{{ user?.age }}</p>\n<p>{{ user?.name }} {{ old }}</p>",
      "raw.html": "<script>absent()</script>",
      "page.ts": ANGULAR("name: string", "page.html"),
      "page.html": OPENER,
      "menu.ts": ANGULAR("name: string", "menu.html"),
      "menu.html": OPENER,
    },
    edit: {
      "user.ts": "export interface User { title: string; age?: number }",
      "page.ts": ANGULAR("", "page.html"),
      "menu.ts": ANGULAR("name: string", "menu.html").replace("open", "show"),
    },
    breaks: ["card.html:2", "menu.html:1", "page.html:1"],
    uses: ["card.ts:5", "menu.html:1", "page.html:1"],
  },
  "a template is edited alone": {
    files: {
      "package.json": { dependencies: { "@angular/core": "1" } },
      "page.ts": ANGULAR("name: string", "page.html"),
      "page.html": "<p>{{ old }}</p>",
      "heir.ts": `import { Base } from "absent";\n${ANGULAR("", "heir.html").replace("Page", "Heir extends Base")}`,
      "heir.html": "<p></p>",
    },
    edit: {
      "page.html": `<p>{{ old }}</p>\n${OPENER}\n<p>{{ title }}</p>\n<a (click)="open()"></a>\n{{ $any(open).a }}`,
      "heir.html": "<p>{{ inherited }}</p>",
    },
    breaks: ["page.html:3", "page.html:4"],
  },
  "a template has an arrow function, a spread and a later @let": {
    files: {
      "package.json": { dependencies: { "@angular/core": "1" } },
      "page.ts": ANGULAR("a: unknown, b: unknown", "page.html"),
      "page.html": "<p></p>",
    },
    edit: {
      "page.html": `<a (click)="open((item) => item.id, late)"></a>
        <a (click)="open(...late)"></a>
        <a (click)="open((item) => lost, 1)"></a>
        {{ item }}
        <p>@let late = [1, 2];</p>`,
    },
    breaks: ["page.html:3", "page.html:4"],
  },
  "a template's pipe has a mock, and an element has a directive": {
    files: { "package.json": { dependencies: { "@angular/core": "1" } } },
    edit: {
      "page.ts": ANGULAR("name: unknown", "page.html"),
      "page.spec.ts": `import { Directive, Pipe } from "@angular/core";
        @Pipe({ name: "translate" })
        export class Mock { transform(text: unknown) {} }
        @Directive({ selector: "[auto]" })
        export class Auto { focus(delay: number) {} }`,
      "page.html": `{{ open | translate: open }}
        <input #field auto (click)="field.focus()">
        <a (click)="open(open(1), 2)"></a>`,
    },
    breaks: ["page.html:3"],
  },
  "a null is tested only in another function, or cannot be tested": {
    files: {},
    edit: {
      "use.ts": `import "absent";
export function tested(day?: Date) { return !day; }
export function untested(day: Date | undefined, get: () => Date | null) {
  day.getDay();
  new Date(get());
  new Date(get());
  new Date(null);
  new Date(null);
}`,
    },
    breaks: ["use.ts:4", "use.ts:5", "use.ts:6", "use.ts:7", "use.ts:8"],
  },
  "a function of an absent package rules out a null": {
    files: {},
    edit: {
      "use.ts": `import { assert, load, notFound } from "absent";
        export function show(post?: Date, tag?: Date, user?: Date, other?: Date) {
          if (!post) notFound();
          assert(tag, "No tag");
          user = load();
          return [post.getDay(), new Date(tag), user.getDay(),
            other.getDay()];
        }`,
    },
    breaks: ["use.ts:7"],
  },
  "what an absent package rules out is returned, assigned, passed on or taken apart": {
    files: {},
    edit: {
      "use.tsx": `import { notFound } from "absent";
        const View = (props: { day: Date }) => null;
        export function show(date?: Date, post?: { day: Date }, draft: { day?: Date } = {}, other?: Date): Date {
          if (!date || !post || !draft.day) notFound();
          const wrong: Date = other;
          const copy: Date =
            date;
          const { day } = post;
          [<View day={date} />, View({ day: date }), View({ ...post }), new Date(day ? date : 0)];
          draft
            .day.getDay();
          return date;
        }`,
    },
    breaks: ["use.tsx:5"],
  },
  "a @let belongs to its whole block, and to nothing outside it": {
    files: {
      "package.json": { dependencies: { "@angular/core": "1" } },
      "page.ts": ANGULAR("a: unknown", "page.html"),
      "page.html": "<p></p>",
    },
    edit: {
      "page.html":
        `@defer { <a (click)="open(a)"></a> @let a = 1; } @placeholder { <a (click)="open(b)"></a> @let b = 1; }
        @switch (1) { @case (1) { <a (click)="open(c)"></a> @let c = 1; } }
        @for (item of []; track item) {} @empty { <a (click)="open(d)"></a> @let d = 1; }
        <ng-content><a (click)="open(e)"></a> @let e = 1;</ng-content>
        {{ a }}`,
    },
    breaks: ["page.html:5"],
  },
  "a name that only generated code has gains a near namesake": {
    files: {
      "all.ts": 'export * from "./generated/tables";\nexport const other = 1;',
      "use.ts": 'import { Device } from "./all";\nnew Device();',
    },
    edit: {
      "all.ts": 'export * from "./generated/tables";\nexport const other = 1, device = 2;',
      "use.ts": 'import { Device } from "./all";\nnew Device();\nnew Device(1);',
    },
    breaks: [],
  },
  "new code leans on absent types of Node, of a schema and of a context": {
    files: {},
    edit: {
      "timer.ts": "export const timer = setTimeout(() => {}).unref();",
      "use.ts": `import type { Context, Query } from "absent";
        declare function find(query: Pick<Query, "id" | "page">): void;
        find({ id: 1 });
        export const mark = (seen: Record<string, boolean>, key: keyof Query) => seen[key];
        export const give = (context: Context) => context.log = ({ quiet = false, key } = {}) => [quiet, key];
        export const { lost } = { kept: 1 };
        export const picked: Pick<{ id: 1; page: 1 }, "id" | "page"> = { id: 1 };`,
    },
    breaks: ["use.ts:6", "use.ts:7"],
  },
  "new code builds on what is imported as a type from an absent package": {
    files: {},
    edit: {
      "use.ts": `import { Cache, type TipProps } from "absent";
        interface Props extends TipProps { width: number }
        export const props: Props = { width: 1, title: "" };
        export class Store extends Cache { override read(layout: Grid.Layout) {} }`,
    },
    breaks: [],
  },
  "a field reads a parameter property, which only a newer target forbids": {
    files: { "new/tsconfig.json": { compilerOptions: { target: "ES2022" } } },
    edit: Object.fromEntries(["old.ts", "new/use.ts"].map((file) => [
      file,
      "export class Queries { users = [this.pool]; constructor(private pool: string) {} }",
    ])),
    breaks: ["new/use.ts:1"],
  },
  "an absent package narrows a union, gives optional members to pick, and declares Cypress": {
    files: {},
    edit: {
      "use.ts": `import { type DivProps, isFailure } from "absent";
        export const reasonOf = (result: { reason: string } | { value: 1 }) => isFailure(result) && result.reason;
        export const tag: { kind: 1 } & Pick<DivProps<1>, "id" | "title"> = { kind: 1 };`,
      "commands.d.ts": "declare namespace Cypress { interface Chainable { find(): Chainable<JQuery> } }",
      "login.cy.ts": "export const user = Cypress.env();",
    },
    breaks: [],
  },
  "new code builds on an absent type that the repo adds to": {
    files: { "kit.d.ts": 'import "kit";\ndeclare module "kit" {\n  interface MenuProps { wide?: true }\n}' },
    edit: {
      "use.ts": `import type { MenuProps } from "kit";
        interface FilterProps extends MenuProps { value?: string }
        export const props: FilterProps = { value: "", style: {} };`,
    },
    breaks: [],
  },
  "a Svelte component gains an action and an import through an alias": {
    files: { "focus.ts": "export function focus(node: Element) {}", "Box.svelte": '<script lang="ts">\n</script>' },
    edit: {
      "Box.svelte": `<script lang="ts">
        import { base } from "$app/paths";
        import { focus } from "./focus";
        </script>
        <a use:focus href={base}>app</a>`,
    },
    breaks: [],
  },
  "a list that a template or a script reads comes to rest on an absent package": {
    files: {
      "package.json": { dependencies: { "@angular/core": "1" } },
      "page.ts": ANGULAR("", "page.html").replace("open(", "logs() { return [{ level: 1 }]; } open("),
      "page.html": "@for (log of logs(); track log) { {{ log.level }} }",
      "use.js": 'import { ref } from "absent";\nconst all = { a: { id: 1 } };\nObject.values(all)[0].id;',
    },
    edit: {
      "page.ts": ANGULAR("", "page.html").replace("open(", "logs(): any { return []; } open("),
      "use.js": 'import { ref } from "absent";\nconst all = ref({ a: { id: 1 } });\nObject.values(all)[0].id;',
    },
    breaks: [],
  },
  "beside an absent package, a union grows, a type loses its argument and a class its base": {
    files: {
      "auth.d.ts": 'import "auth";\ndeclare module "auth" {\n  interface Member { id: 1 }\n}',
      "lib.ts": `export type Shape = { size: 1 } | { size: 2 };
        export interface Sheet<T> { item?: T }
        export class Root { run() {} }
        export interface Member { id: 1 }
        export const me = () => ({ email: "" });`,
      "use.ts": `import "absent"; import { me, Root, type Shape, type Sheet } from "./lib";
        export const sizeOf = (shape: Shape) => shape.size;
        export const sheet: Sheet<string> = {};
        me().email;
        export class Leaf extends Root {
          override run() {}
        }`,
    },
    edit: {
      "lib.ts": `export type Shape = { size: 1 } | { size: 2 } | { radius: 1 };
        export interface Sheet { item?: string }
        export class Root { run() {} }
        export interface Member { id: 1 }
        export const me = (): Member => ({ id: 1 }); // It had an email.`,
      "use.ts": `import "absent"; import { me, Root, type Shape, type Sheet } from "./lib";
        export const sizeOf = (shape: Shape) => shape.size;
        export const sheet: Sheet<string> = {};
        me().email;
        export class Leaf {
          override run() {}
        }`,
    },
    breaks: ["use.ts:2", "use.ts:3", "use.ts:4", "use.ts:6"],
  },
  "the result of a call may be undefined, whatever was done with its argument": {
    files: {},
    edit: {
      "use.ts": `import "absent";
        export function nameOf(names: Map<number, string>, id: number, quote: { price: 1 }): string {
          console.log(id);
          quote.symbol;
          return names.get(id);
        }
        export class Command { static name = "build"; }`,
    },
    breaks: ["use.ts:4", "use.ts:5"],
  },
  "a switch covers a type of an absent package, and one of the repo gains a case": {
    files: {
      "kind.ts": 'export type Kind = "a";',
      "old.ts": `import "absent"; import type { Kind } from "./kind";
        export function sizeOf(kind: Kind): number { switch (kind) { case "a": return 1; } }`,
    },
    edit: {
      "kind.ts": 'export type Kind = "a" | "b";',
      "new.ts": `import type { Mode } from "absent";
        export function rankOf(mode: Mode): number { switch (mode) { case "on": return 1; } }`,
    },
    breaks: ["old.ts:2"],
  },
  "beside an absent package, a lost return, a local's member and a namespace for a type are still breaks": {
    files: { "a.ts": "export interface A {}" },
    edit: {
      "use.ts": `import "absent"; import * as A from "./a";
        export function rank(on: boolean): number { if (on) return 1; }
        const browser = { name: "x" }; browser.version;
        export let a: A;`,
    },
    breaks: ["use.ts:2", "use.ts:3", "use.ts:4"],
  },
  "a value in JavaScript gains an alternative": {
    files: {
      "lib.js": "export const pick = (flag) => () => 1;\nexport const name = (flag) => new Date();",
      "use.js": 'import { name, pick } from "./lib.js";\npick(true)();\nname(true).getDay();',
    },
    edit: {
      "lib.js":
        'export const pick = (flag) => flag ? () => 1 : 2;\nexport const name = (flag) => flag ? new Date() : "";',
    },
    breaks: [],
  },
  "a private field is added": {
    files: { "lib.ts": CART("add() {}") },
    edit: { "lib.ts": CART("#count = 0; private seen = 0; add() {}") },
    breaks: [],
  },
};

Deno.test("what a change broke, and only that", async ({ step }) => {
  const cases = Object.entries(CASES).map(([name, one], at) => ({ name, folder: `case${at}/`, ...one }));
  const within = (folder, files) => Object.entries(files).map(([path, text]) => [folder + path, text]);
  using repo = committed({
    "tsconfig.json": { compilerOptions: { strict: true } },
    ...Object.fromEntries(cases.flatMap(({ folder, files }) => within(folder, files))),
  });
  for (const [path, text] of cases.flatMap(({ folder, edit }) => within(folder, edit))) {
    if (text === null) repo.remove(path);
    else repo.write({ [path]: text });
  }
  const changes = await compare(repo, "HEAD", "callers");
  for (const { name, folder, breaks, uses } of cases) {
    const inside = (all) => all.filter(({ file }) => file.startsWith(folder));
    const places = (all) => [...new Set(placesOf(all))].map((place) => place.replace(folder, "")).sort();
    await step(name, () => {
      deepEqual(places(inside(changes.breaks)), breaks, JSON.stringify(inside(changes.breaks)));
      if (uses) deepEqual(places(inside(changes.exports).flatMap(({ untouchedCallers }) => untouchedCallers)), uses);
    });
  }
  await step("a private member is no part of a signature", () => {
    const { folder } = cases.at(-1);
    deepEqual(changes.exports.filter(({ file }) => file.startsWith(folder)).map(({ change }) => change), ["body"]);
  });
  await step("breaks come first, and missing types are told", () => {
    equal(changes.findings[0].kind, "break");
    match(changes.caveats.join(), /not installed/);
    match(changes.caveats.join(), /may explain are left out: case/);
  });
});

Deno.test("an import through a symbolic link does not make a break of one that git ignores", async () => {
  using repo = committed({ ".gitignore": "generated/\n", "real/a.ts": RUN });
  Deno.symlinkSync("nowhere", `${repo.root}/link`);
  repo.write({ "use.ts": 'import "./link/absent";\nimport "./generated/client";' });
  deepEqual(placesOf((await compare(repo)).breaks), ["use.ts:1"]);
});

Deno.test("a file that the change hands to a build is no break", async () => {
  using repo = committed({ "client.ts": RUN, "use.ts": calls("./client") });
  repo.remove("client.ts");
  repo.write({ ".gitignore": "client.ts\n" });
  const { breaks, newProblems } = await compare(repo);
  deepEqual([breaks, placesOf(newProblems)], [[], ["use.ts:1"]]);
});

Deno.test("an ignored file that stops being tracked is no break, unless it is deleted", async () => {
  using repo = committed({ "client.ts": RUN, "use.ts": calls("./client") });
  repo.write({ ".gitignore": "client.ts\n" });
  repo.commit("Ignore the client");
  repo.git("rm", "-q", "--cached", "client.ts");
  deepEqual((await compare(repo)).breaks, []);
  repo.remove("client.ts");
  deepEqual(placesOf((await compare(repo)).breaks), ["use.ts:1"]);
});

Deno.test("a lost export is one finding, however its module is spelled", async () => {
  using repo = committed({ "lib.ts": RUN, "use.ts": calls("./lib"), "deep/use.ts": calls("../lib.js") });
  repo.write({ "lib.ts": "export {};" });
  deepEqual(findingsOf(await compare(repo, "HEAD", "breaks"), "break"), [
    `Module '"lib.ts"' has no exported member 'run'. @ deep/use.ts:1 use.ts:1`,
  ]);
});

Deno.test("a decorator is no part of a signature", async () => {
  const api = (route, pipe) => `declare const on: any;\nexport class Api { ${route} list(${pipe} id: string) {} }`;
  using repo = committed({ "api.ts": api('@on("a")', "") });
  repo.write({ "api.ts": api('@on("b") @on("c")', "@on()") });
  const { exports } = await compare(repo, "HEAD", "findings");
  deepEqual(exports.map(({ name, change }) => [name, change]), [["Api.list", "body"]]);
});

Deno.test("a package that is installed while the server runs is seen, there and by the next command", async () => {
  using repo = committed({
    "package.json": { dependencies: { box: "1" } },
    ".gitignore": "node_modules",
    "lib.ts": "export class Cart { add() {} }",
    "use.ts": 'import { wrap } from "box";\nimport { Cart } from "./lib";\nwrap(new Cart()).add();',
  });
  repo.write({ "lib.ts": "export class Cart { add(n: number) {} }" });
  {
    using explorer = explorerOf(repo, { live: true });
    deepEqual((await explorer.changes.compare()).breaks, []);
    repo.write({ "node_modules/box/index.d.ts": "export function wrap<T>(value: T): T;" });
    deepEqual(placesOf((await explorer.changes.compare()).breaks), ["use.ts:3"]);
  }
  const { exports } = await query(repo, "changes");
  deepEqual(placesOf(exports[0].untouchedCallers), ["use.ts:3"]);
});

Deno.test("a break can fail CI, and the findings can be Markdown", async () => {
  using repo = committed({ "lib.ts": RUN, "use.ts": calls("./lib") });
  repo.write({ "lib.ts": "export function run(n = 1) {}" });
  equal((await run(repo, ["changes", "--fail-on-break"])).code, 0);
  repo.write({ "lib.ts": 'export function run() {}\nexport const tag: "<b> @all" = 1;' });
  const { code, stdout } = await run(repo, ["changes", "--fail-on-break", "--markdown"]);
  equal(code, 1);
  ok(
    stdout.includes("### What broke\n\n- Type '1' is not assignable to type '\"\\<b\\> `@all`\"'. (`lib.ts:2`)"),
    stdout,
  );
  equal((await run(repo, ["changes", "--fail-on-break", "--no-callers"])).code, 2);
});

Deno.test("a custom element's declaration does not make HTML's tags breaks while React's types are absent", async () => {
  using repo = committed({
    "viewer.d.ts": 'declare namespace JSX { interface IntrinsicElements { "my-viewer": object } }',
  });
  repo.write({ "icon.tsx": "export const Icon = () => <svg><path /></svg>;\nlost();" });
  deepEqual(placesOf((await compare(repo, "HEAD", "callers")).breaks), ["icon.tsx:2"]);
});

Deno.test("one package's own `expect` does not stand in for an absent test runner's in another", async () => {
  using repo = committed({ "sandbox/globals.d.ts": "declare const expect: { soft(): void };" });
  repo.write({ "server/a.spec.ts": 'describe("a", () => expect.any(String));\nlost();' });
  deepEqual(placesOf((await compare(repo, "HEAD", "callers")).breaks), ["server/a.spec.ts:2"]);
});

Deno.test("a declaration for every module does not make breaks of an absent package's types", async () => {
  using repo = committed({ "env.d.ts": 'declare module "*";' });
  repo.write({ "page.ts": 'import type { Page } from "absent";\nexport const open = (page: Page) => page;\nlost();' });
  deepEqual(placesOf((await compare(repo, "HEAD", "callers")).breaks), ["page.ts:3"]);
});
