import { deepEqual } from "node:assert/strict";
import { exploreFiles } from "../symbols/support.ts";

const manifest = (...names) => JSON.stringify({ dependencies: Object.fromEntries(names.map((name) => [name, "*"])) });

/** A line that ends in `@name` calls or renders the symbol that `symbols` has under that name, and no other line does. */
function finds(title, symbols, files) {
  Deno.test(title, async (test) => {
    const MARK = / @\w+(?=( @\w+)*$)/gm;
    using explorer = exploreFiles(
      Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replace(MARK, "")])),
    );
    for (const [mark, symbol] of Object.entries(symbols)) {
      await test.step(symbol, async () => {
        const marked = Object.entries(files).flatMap(([path, text]) =>
          text.split("\n").flatMap((line, at) => line.match(MARK)?.includes(` @${mark}`) ? [`${path}:${at + 1}`] : [])
        );
        const { sites, unresolved, caveats } = await explorer.symbols.callers(symbol);
        const calls = sites.filter(({ kind }) => kind !== "reference").map(({ file, line }) => `${file}:${line}`);
        deepEqual(calls.sort(), marked.sort());
        deepEqual([unresolved, caveats.filter((caveat) => !/decorator|one object/.test(caveat))], [[], []]);
      });
    }
  });
}

const UTIL = `export function fmt(value) {}
export class Row { open() {} }
export const rows = [new Row()];
export function tip(node) {}`;

finds("Vue templates", {
  fmt: "util.ts#fmt",
  open: "util.ts#Row.open",
  tag: "PriceTag.vue#PriceTag",
  save: "Options.vue#save",
  old: "Options.vue#default",
}, {
  "package.json": manifest("vue"),
  "util.ts": UTIL,
  "PriceTag.vue": "<template><b /></template>",
  "main.js": `import Old from "./Options.vue";\napp.component("every-where", Old);`,
  "Lazy.vue": `<script setup>const Later = defineAsyncComponent(() => import("./Options.vue"));</script>
<template><Later /> @old
  <EveryWhere /></template> @old`,
  "Setup.vue": `\uFEFF<template>\r
  <!-- {{ fmt(0) }} -->
  <p v-pre>{{ fmt(0) }}</p> fmt(0)
  <li v-for="(row, at) in rows" :key="fmt(at)"> @fmt
    <a @click="row.open(); count++" /> @open
    <price-tag v-slot="{ item: fmt }">{{ fmt(1) }}</price-tag> @tag
    <component :is="PriceTag" /> @tag
    <template v-if="a < b &amp;&amp; rows">{{ \`\${
      fmt(2) }\` }}</template> @fmt
    <oldOne /> @old
    <tr is="vue:price-tag" /> @tag
    <Other #[fmt(3)] /> @fmt
  </li>
</template>
<script setup lang="ts">
import { fmt, rows } from "./util";
import PriceTag from "./PriceTag.vue";
import oldOne from "./Options.vue";
</script>`,
  "Options.vue": `<template>
  <a @click="save(1)" :class="{ save }" /> @save
  <p v-for="save in all">{{ save() }}</p>
  <p>{{ size(1) }}</p> @fmt
  <Price /> @tag
</template>
<script>
import { fmt, tip as save } from "./util";
import PriceTag from "./PriceTag.vue";
export default {
  components: { Price: PriceTag },
  mounted() { this.save(); }, @save
  methods: { save() { save(); }, size: fmt },
};
</script>`,
});

finds("Svelte, Astro and MDX markup, and a page's handlers", {
  fmt: "util.ts#fmt",
  open: "util.ts#Row.open",
  tip: "util.ts#tip",
  card: "Card.svelte#default",
  go: "go.js#go",
}, {
  "util.ts": UTIL,
  "Card.svelte": "<p>card</p>",
  "go.js": "function go() {}",
  "old.html":
    `<script src="go.js"></script>\n<!-- <a onclick="go()"> -->\n<a onclick="go(); return false">go()</a> @go`,
  "List.svelte": `<script lang="ts">
  import { fmt, rows, tip } from "./util";
  import Card from "./Card.svelte";
</script>
<p title="a {fmt(1 as number)}">fmt(0) isn't code</p> @fmt
{#each rows as row, at (at)}
  {@const text = fmt(row)} @fmt
  <Card onclick={() => row.open()} {...rest} /> @card @open
{:else}
  <i use:tip></i> @tip
{/each}
{#snippet line(fmt: () => void)}{fmt()}{/snippet}
{#if a}{:else if fmt(2)}{@html a}{/if} @fmt
<svelte:component this={Card} let:tip>{tip()}</svelte:component> @card
<style lang="scss">$a: 1; // it's {
</style>`,
  "Page.astro": `---
import { fmt, rows } from "./util";
import Card from "./Card.svelte";
---
<p>fmt(0) isn't code<br></p>
{rows.map((row) => (
  <Card client:load title=\`a \${fmt(1)}\`>it's <br> {row.open()}</Card> @card @fmt @open
))}
{1 < 2 && /['{]/.test(fmt(2))} @fmt
<pre is:raw>{ fmt(0) </pre>
<style>a { color: red }</style>`,
  "guide.mdx": `---
title: "{fmt(0)}"
---
import { fmt } from "./util";
import Card from "./Card.svelte";

## Use \`<Card />\` and \`{fmt(0)}\` {#use}

<Card title={\`\${fmt(1)}\`}> @card @fmt

~~~js
fmt(0); <Card />
~~~

<Card rows={[{"name": "fmt(0)", "more": [{}]}]} /> @card

It's {fmt(2)}. @fmt

</Card>`,
});

finds("Angular templates, inline and in a file", {
  add: "a/cart.ts#Cart.add",
  open: "a/cart.ts#Item.open",
  pay: "a/till.ts#Till.pay",
  badge: "a/badge.ts#Badge",
  flash: "a/badge.ts#Badge.flash",
  money: "a/badge.ts#Money.transform",
  tip: "a/badge.ts#Tip",
}, {
  "package.json": manifest("@angular/core"),
  "a/cart.ts": `import { signal } from "@angular/core";
export class Item { open() {} }
export class Cart { items = signal([new Item()]); later = Promise.resolve(new Item()); add(count: number) {} }`,
  "a/badge.ts": `import { Component, Directive, inject, Pipe } from "@angular/core";
import { Cart } from "./cart";
@Component({
  selector: "app-badge",
  host: { class: "flash()", // it's red
    "(window:resize)": "flash()", '[title]': 'cart.add(2)' }, @flash @add
  template: \`<i class="a">
    {{ cart.add(1) | money }}</i>\`, @add @money
})
export default class Badge { protected cart = inject(Cart); flash() {} }
@Pipe({ name: "money" })
export class Money { transform(value) {} }
@Directive({ selector: "a[appTip]" })
export class Tip {}`,
  "b/badge.ts": `import { Component } from "@angular/core";
@Component({ selector: "app-badge", template: "" })
export class OtherBadge {}`,
  "a/till.ts": `import { Component, inject } from "@angular/core";
import { Cart } from "./cart";
@Component({ selector: "app-till", templateUrl: "till.html" })
export class Till { cart = inject(Cart); pay() {} }`,
  "a/till.html": `<!-- {{ pay() }} -->\r
<p>pay() &amp; {{ 1 + pay() | money: 2 }}</p> @pay @money
<app-badge #badge *ngIf="cart" (done)="cart?.add(1); this.pay()" /> @badge @add @pay
<a [appTip]="badge.flash()"></a><b appTip></b> @tip @flash
<li *ngFor="let item of cart.items()">{{ item.open() }}</li> @open
@for (item of cart.items(); track item.id; let pay = $index) {
  {{ item.open() }} {{ pay() }} @open
}
<input [(ngModel)]="cart.items()[0].open().name"> @open
@if (cart.later | async; as item) { <a (click)="item.open()"></a> } @open`,
});

finds("stores and wrappers, with nothing installed", {
  add: "cart.ts#add",
  bump: "count.ts#bump",
  load: "count.ts#load",
  pause: "player.ts#pause",
  feed: "Feed.tsx#Feed",
  listen: "Feed.tsx#onNews",
}, {
  "package.json": manifest("pinia", "zustand", "@reduxjs/toolkit", "react"),
  "cart.ts": `import { defineStore } from "pinia";
export const useCart = defineStore("cart", () => {
  function add() {}
  return { add };
});`,
  "count.ts": `import { createAsyncThunk, createSlice } from "@reduxjs/toolkit";
export const slice = createSlice({ name: "count", initialState: 0, reducers: { bump: (state) => state + 1 } });
export const { bump: more } = slice.actions;
function load() {}
export const reload = createAsyncThunk("count/load", load);`,
  "player.ts": `import { create } from "zustand";
import { devtools, persist } from "zustand/middleware";
export const usePlayer = create(devtools(persist((set) => ({ pause: () => set({}) }), { name: "player" })));`,
  "use.ts": `import { useShallow } from "zustand/react/shallow";
import { useCart } from "./cart";
import { more, reload, slice } from "./count";
import { usePlayer } from "./player";
const { add } = useCart();
add(); @add
dispatch(more()); @bump
dispatch(reload()); @load
dispatch(slice.actions.bump()); @bump
const halt = usePlayer(useShallow((state) => state.pause));
halt(); @pause
const { stop } = usePlayer((state) => ({ stop: state.pause }));
stop(); @pause`,
  "wrap.tsx": `import { memo } from "react";
export const withRole = (role) => (Inner) => {
  const Guarded = (props) => <Inner {...props} />;
  return memo(Guarded);
};
export function withLog(name, Inner) { return class { render() { return <Inner />; } }; }
export function subscribe(all, listener) { all.push(() => listener()); return () => all.pop(); }`,
  "Feed.tsx": `import { subscribe, withLog, withRole } from "./wrap";
function Feed() {}
export const Safe = withLog("feed", withRole("admin")(Feed));
function onNews() {}
const stop = subscribe([], onNews);
stop();`,
  "Home.tsx": `import { Safe } from "./Feed";\nexport const Home = () => <Safe />; @feed`,
});

finds("auto-imports, platform files and Flow", {
  use: "web/composables/use-shelf.ts#default",
  card: "web/components/book/Card.vue#default",
  add: "web/stores/cart.ts#add",
  ios: "app/Share.ios.js#share",
  area: "flow/area.js#area",
  grow: "flow/area.js#Box.grow",
}, {
  "web/package.json": manifest("nuxt", "@pinia/nuxt"),
  "web/composables/use-shelf.ts": "export default () => [];\nexport type BookCard = string;",
  "web/stores/cart.ts": `export const useCart = defineStore("cart", { actions: { add() {} } });`,
  "web/components/book/Card.vue": "<template><b /></template>",
  "web/utils/a.ts": `import { useShelf } from "#imports";
useShelf(); @use
export const f = (useShelf) => useShelf();`,
  "web/app.vue": `<script setup lang="ts">
const title: BookCard = useCart().add(); @add
</script>
<template>
  <BookCard v-for="book in useShelf()" /> @card @use
  <lazy-book-card /> @card
</template>`,
  "app/package.json": manifest("react-native"),
  "app/Share.ios.js": "export default function share() {}",
  "app/Share.android.js": "export default function send() {}\nsend();",
  "app/App.js": `import open from "./Share";\nopen(); @ios`,
  "flow/area.js": `/* @flow */
export opaque type Id: string = string;
export class Box<+T> { +size: ?T; grow(by?: {| x: number |}): void {} }
export function area<T: { ... }>(box: Box, f: (string) => ?T): boolean %checks { return !!box.grow(); } @grow`,
  "flow/use.js": `/* @flow é */
import { area, typeof Box } from "./area";
declare function later(x: mixed): void;
export component View(size: number) renders Other {
  return <a b={(area<any>((size: any)): ?Array<*>)} />; @area
}`,
});

const SVELTE_STATE = {
  "package.json": manifest("svelte"),
  "util.ts": UTIL,
  "stores.ts": `import { derived, writable } from "svelte/store";
import { Row } from "./util";
export const row = writable(new Row()), other = writable({ open() {} });
export const same = derived(row, ($row) => $row);`,
  "A.svelte": `<script>
  import { other, row, same } from "./stores";
  import { rows } from "./util";
  $row.open(); @open
  $other.open();
  const first = $state(rows[0]), again = $derived(first);
</script>
<a onclick={() => $same.open()}>$row.open()</a> @open
{again.open()} @open`,
};

finds("Svelte's stores and runes", { open: "util.ts#Row.open" }, SVELTE_STATE);

Deno.test("`$store` is a reference to the store, and no symbol of its own", async () => {
  using explorer = exploreFiles(SVELTE_STATE);
  const { sites } = await explorer.symbols.callers("stores.ts#same");
  deepEqual(sites.map(({ file, line, kind }) => `${file}:${line} ${kind}`), ["A.svelte:8 reference"]);
  const { symbols } = await explorer.symbols.outline("A.svelte");
  deepEqual(symbols.filter(({ name }) => name.startsWith("$")), []);
});

Deno.test("a tag that needs no import counts in impact, and why does not deny it", async () => {
  const component = (name, fields) =>
    `import { Component } from "@angular/core";\n@Component({ ${fields} })\nexport class ${name} {}`;
  using explorer = exploreFiles({
    "package.json": manifest("@angular/core", "vue"),
    "page.ts": component("Page", 'template: "<app-row />"'),
    "row.ts": component("Row", 'selector: "app-row"'),
    "main.js": `import Icon from "./Icon.vue";
app.component("svg-icon", Icon).component("Late", defineAsyncComponent(() => import("./Late.vue")));`,
    "Icon.vue": "<template><b /></template>",
    "Late.vue": "<template><b /></template>",
    "User.vue": "<template><svg-icon /><late /></template>",
    "Own.vue": `<script setup>import SvgIcon from "icons";</script><template><SvgIcon /></template>`,
  });
  const users = async (file) => (await explorer.symbols.impact(file)).direct.map(({ file }) => file).sort();
  deepEqual(await users("row.ts"), ["page.ts"]);
  deepEqual([await users("Icon.vue"), await users("Late.vue")], [["User.vue", "main.js"], ["User.vue", "main.js"]]);
  deepEqual((await explorer.symbols.why("page.ts", "row.ts")).caveats, [
    "A template uses it with no import, in page.ts.",
  ]);
  deepEqual((await explorer.symbols.why("row.ts", "page.ts")).caveats, []);
});

Deno.test("a component's callees are those of its template, with the handlers that it passes on", async () => {
  using explorer = exploreFiles({
    "util.ts": UTIL,
    "B.vue": "<template><b /></template>",
    "A.vue": `<script setup>import { fmt, tip } from "./util"; import B from "./B.vue";</script>
<template><B :title="fmt(1)" @click="tip" /></template>`,
  });
  const { sites, indirect } = await explorer.symbols.callees("A.vue#default");
  const names = (some) => some.map(({ target, line }) => `${target.name}:${line}`);
  deepEqual([names(sites), names(indirect)], [["B:2", "fmt:2"], ["tip:2"]]);
});

Deno.test("markup that cannot be parsed is searched as text, and its sites are unresolved", async () => {
  using explorer = exploreFiles({
    "util.ts": UTIL,
    "A.vue": `<template lang="pug">\np {{ fmt(1) }}\n</template>\n<script setup>import { fmt } from "./util";</script>`,
    "B.svelte": `<script>import { fmt } from "./util";</script>\n{#if fmt(1)}`,
  });
  const { sites, unresolved } = await explorer.symbols.callers("util.ts#fmt");
  deepEqual([sites, unresolved.map(({ file, line }) => `${file}:${line}`)], [[], ["A.vue:2", "B.svelte:2"]]);
});

Deno.test("a template that cannot be parsed is never taken to call nothing", async () => {
  using explorer = exploreFiles({
    "cart.ts": `import { Component } from "@angular/core";
@Component({ template: '<i (click)="pay()" />' })
export class Cart { pay() {} }`,
    "Page.vue": `<template lang="pug">p {{ total() }}</template>`,
  });
  deepEqual((await explorer.symbols.callers("cart.ts#Cart.pay")).unresolved.map(({ line }) => line), [2]);
  const { caveats } = await explorer.symbols.callees("Page.vue#default");
  deepEqual(caveats, ["The template of Page.vue is not read, as it is written in pug."]);
});
