/**
 * The ways in which code reaches a function. Each route is a folder of one repo, with the symbol that is asked about.
 * A line that the answer must hold ends in a mark: `//=` and its kinds, with `maybe` for an unresolved site. No other
 * line may be in the answer.
 */
export const ROUTES = {
  "JSX text that starts like a comment": ["url.ts#Url.hostName", {
    "url.ts": `export class Url { hostName() {} }`,
    "link.tsx": `import type { Url } from "./url";
      export const Link = (url: Url) => <a>https:
        //{url.hostName()} //= call
      </a>;`,
  }],
  "call forms": ["f.ts#f", {
    "f.ts": `export function f(...args: any[]): any {}`,
    "use.ts": `import { f } from "./f";
      f.call(null); //= call
      f.apply(null, []); //= call
      Reflect.apply(f, null, []); //= call
      f.bind(null)(); //= call
      (f)(); //= call
      f!(); //= call
      (f as any)(); //= call
      (0, f)(); //= call
      (undefined ?? f)(); //= call
      (Math.random() ? f : parseInt)("1"); //= call
      f?.(); //= call
      f\`tag\`; //= call
      f(f()); //= call call
      class A {
        @f one() {} //= call
        @f() two() {} //= call
      }
      f.length; //= reference
      [1].map(f); //= reference
      type T = ReturnType<typeof f>; //= reference
      "f()"; /* f() */`,
  }],
  "variables and properties": ["f.ts#f", {
    "f.ts": `export function f() {}`,
    "hold.ts": `import { f } from "./f";
      export const g = f; //= reference
      export const table = { f, other: f, nested: { deep: f } }; //= reference reference reference
      export class Holder { run = f; } //= reference
      export let late: () => void;
      late = f; //= reference
      export function withDefault(callback = f) { //= reference
        callback(); //= call
      }`,
    "use.ts": `import { g, Holder, late, table } from "./hold";
      g(); //= call
      table.f(); //= call
      table["other"](); //= call
      table.nested.deep(); //= call
      ({ ...table }).f(); //= call
      new Holder().run(); //= call
      late(); //= call
      const { other: renamed } = table; //= reference
      renamed(); //= call
      ({ other() {} }).other();`,
  }],
  "a hook's results": ["hook.ts#useThing.save", {
    "hook.ts": `import { useCallback, useMemo } from "react";
      export function useThing() {
        const save = useCallback(() => {}, []);
        return { save }; //= reference
      }`,
    "use.ts": `import { useThing } from "./hook";
      const { save } = useThing(); //= reference
      save(); //= call
      useThing().save(); //= call`,
  }],
  "a returned function": ["make.ts#make.inner", {
    "make.ts": `export function make() {
        function inner() {}
        return inner; //= reference
      }`,
    "use.ts": `import { make } from "./make";
      make();
      make()(); //= call
      const made = make();
      made(); //= call`,
  }],
  "components behind wrappers": ["Card.tsx#Card", {
    "Card.tsx": `import React from "react";
      function Card() { return <div />; }
      export default React.memo(Card);
      export const Forwarded = React.forwardRef(Card); //= reference
      export const Connected = connect()(Card); //= reference
      export { Card as Plain };`,
    "Page.tsx": `import React, { lazy } from "react";
      import Memo, { Connected, Forwarded, Plain } from "./Card";
      const Lazy = lazy(() => import("./Card"));
      const Named = lazy(() => import("./Card").then((m) => ({ default: m.Plain }))); //= reference
      <Memo />; //= jsx
      <Forwarded> //= jsx
      </Forwarded>;
      <Lazy />; //= jsx
      <Named />; //= jsx
      <Connected />; //= maybe
      React.createElement(Plain); //= jsx`,
  }],
  "a wrapped function expression": ["Row.tsx#Row", {
    "Row.tsx": `import { memo } from "react";
      export const Row = memo(function Inner() {
        return <Inner />; //= jsx
      });`,
    "use.tsx": `import { Row } from "./Row";
      <Row />; //= jsx`,
  }],
  "an anonymous default export": ["f.ts#default", {
    "f.ts": `export default () => 1;`,
    "barrel.ts": `export { default } from "./f"; export { default as named } from "./f";`,
    "use.ts": `import a from "./barrel";
      import { default as b, named } from "./barrel";
      import * as space from "./f";
      a(); //= call
      b(); //= call
      named(); //= call
      space.default(); //= call
      (await import("./f")).default(); //= call
      const { default: c } = await import("./f");
      c(); //= call`,
  }],
  "an anonymous default class": ["c.ts#default", {
    "c.ts": `export default class {}`,
    "use.ts": `import Thing from "./c";
      new Thing(); //= new`,
  }],
  "a default object's method": ["api.ts#default.get", {
    "api.ts": `export default { get() {} };`,
    "use.ts": `import api from "./api";
      api.get(); //= call
      new Map().get(1);`,
  }],
  "dynamic imports": ["f.ts#f", {
    "f.ts": `export function f() {}`,
    "use.ts": `const { f: renamed } = await import("./f");
      renamed(); //= call
      (await import("./f")).f(); //= call
      import("./f").then((m) => m.f()); //= call
      import("./f").then(({ f }) => f()); //= call reference
      const [space] = await Promise.all([import("./f")]);
      space.f(); //= call
      export {};`,
  }],
  "CommonJS exports": ["f.js#f", {
    "f.js": `function f() {}
      exports.f = f;
      module.exports.g = f;`,
    "spread.js": `module.exports = { ...require("./f") };`,
    "whole.js": `module.exports = require("./f");`,
    "one.js": `module.exports = require("./f").f;`,
    "use.js": `require("./f").g(); //= call
      const { f } = require("./spread");
      f(); //= call
      require("./whole").f(); //= call
      const one = require("./one");
      one(); //= call
      const picked = require("./f").f;
      picked(); //= call`,
    "esm.mjs": `import all, { g } from "./f.js";
      all.f(); //= call
      g(); //= call`,
  }],
  "a function assigned to exports": ["f.js#f", {
    "f.js": `exports.f = function () {};
      exports.f(); //= call`,
    "use.js": `require("./f").f(); //= call`,
  }],
  "a whole CommonJS module": ["f.js#default", {
    "f.js": `module.exports = () => {};`,
    "again.js": `module.exports = require("./f");`,
    "use.js": `require("./f")(); //= call
      const again = require("./again");
      again(); //= call`,
    "use.ts": `import viaEquals = require("./f");
      import viaDefault from "./f";
      viaEquals(); //= call
      viaDefault(); //= call
      const viaRequire = require("./f");
      viaRequire(); //= call`,
  }],
  "require in TypeScript": ["f.ts#required", {
    "f.ts": `export function required() {}`,
    "use.ts": `const { required } = require("./f");
      required(); //= call
      require("./f").required(); //= call
      const whole = require("./f");
      whole.required(); //= call`,
  }],
  "export equals and namespaces": ["n.ts#Outer.Inner.f", {
    "n.ts": `namespace Outer { export namespace Inner { export function f() {}
      f(); //= call
      } }
      export = Outer;`,
    "use.ts": `import Outer = require("./n");
      Outer.Inner.f(); //= call
      import short = Outer.Inner.f; //= reference
      short(); //= call`,
  }],
  "overloads": ["f.ts#f", {
    "f.ts": `export function f(a: string): void;
      export function f(a: number): void;
      export function f(a: unknown) {}
      f("a"); //= call
      f(1); //= call
      f(true as never, 2); //= call`,
  }],
  "an override": ["a.ts#Dog.speak", {
    "a.ts": `export class Animal {
        speak() {}
        greet() { this.speak(); } //= call
      }
      export class Dog extends Animal {
        speak() { super.speak(); }
      }
      export class Cat extends Animal {}
      export class Puppy extends Dog {}
      export class Wolf extends Dog { speak() {} }
      export function each<T extends Animal>(animal: Animal, generic: T, cat: Cat, either: Dog | Cat, wolf: Wolf) {
        animal.speak(); //= call
        generic.speak(); //= call
        either.speak(); //= call
        new Puppy().speak(); //= call
        cat.speak();
        wolf.speak();
        new Animal().speak();
      }`,
  }],
  "an interface's method": ["a.ts#Store.put", {
    "a.ts": `export interface Store { put(): void }
      export class Disk implements Store { put() {} } //= reference
      export const memory: Store = { put() {} }; //= reference
      export class Other { put() {} }
      memory.put(); //= call
      new Disk().put(); //= call
      new Other().put();`,
  }],
  "generic and mapped types": ["a.ts#Repo.fetchOne", {
    "a.ts": `export interface Reader<T> { fetchOne(): T }
      export interface Cached<T> extends Reader<T> {}
      export class Repo<T> implements Cached<T> { fetchOne(): T { throw 1; } }
      type Props = { load: Repo<string>["fetchOne"] }; //= reference
      export function use(reader: Reader<number>, picked: Pick<Repo<1>, "fetchOne">, props: Props, maybe?: Readonly<Repo<2>>) {
        reader.fetchOne(); //= call
        picked.fetchOne(); //= call
        props.load(); //= call
        maybe?.fetchOne(); //= call
      }`,
  }],
  "a factory behind an interface": ["a.ts#create.flush", {
    "a.ts": `export interface Sink { flush(): void }
      export function create(): Sink {
        function flush() {}
        return { flush }; //= reference
      }
      create().flush(); //= call`,
  }],
  "a class that only fits an interface": ["a.ts#Quiet.shutDown", {
    "a.ts": `export interface Closable { shutDown(): void }
      export interface Wider { shutDown(): void; size: number }
      export class Quiet { shutDown() {} }
      export function use(one: Closable, other: Wider) {
        one.shutDown(); //= maybe
        other.shutDown();
      }`,
  }],
  "static and private members": ["a.ts#Pool.#take", {
    "a.ts": `export class Pool {
        #take() {}
        take() { this.#take(); } //= call
      }
      export class Other { #take() {} go() { this.#take(); } }`,
  }],
  "a bound method": ["a.ts#View.redraw", {
    "a.ts": `export class View {
        later: () => void;
        constructor() {
          this.later = this.redraw.bind(this); //= reference
        }
        redraw() {}
        static redraw() {}
      }
      new View().later(); //= call
      View.redraw();`,
  }],
  "subclasses": ["a.ts#Base", {
    "a.ts": `export class Base {
        constructor() {}
        static make() { return new this(); } //= new
      }
      export class Own extends Base { //= reference
        constructor() { super(); } //= call
      }
      export class Bare extends Base {} //= reference
      export class Barer extends Bare {}
      new Own();
      new Bare(); //= new
      new Barer(); //= new
      let bare: Bare;
      Reflect.construct(Base, []); //= new`,
  }],
  "a constructor": ["a.ts#Point.constructor", {
    "a.ts": `export class Point { constructor() {} }
      const point: Point = new Point(); //= new`,
  }],
  "values without a type": ["a.ts#Client.transmit", {
    "a.ts": `import { transmit } from "outside";
      import * as outside from "outside";
      import { transmit as lost } from "./missing";
      export class Client { transmit() {} }
      export function use(anything: any, table: Record<string, () => void>) {
        anything.transmit(); //= maybe
        table.transmit(); //= maybe
        const { transmit: taken } = anything;
        taken(); //= maybe
        lost(); //= maybe
        (new Client() as any).transmit(); //= maybe
        transmit();
        outside.transmit();
      }`,
  }],
  "a dispatch table": ["a.ts#onOpen", {
    "a.ts": `export function onOpen() {}
      export const handlers: Record<string, () => void> = { open: onOpen }; //= reference`,
    "use.ts": `import { handlers } from "./a";
      export function dispatch(name: string) {
        handlers[name](); //= maybe
        const handler = handlers[name];
        handler(); //= maybe
        handlers["close"]();
      }`,
  }],
  "assignments and annotations": ["f.ts#f", {
    "f.ts": `export function f() {}`,
    "use.ts": `import * as space from "./f";
      let first, second, f;
      const third = first = space.f; //= reference
      third(); //= call
      ({ f: second, f } = space); //= reference reference
      second(); //= call
      f(); //= call
      export function injected(given: typeof space.f) { //= reference
        given(); //= call
      }`,
  }],
  "a method named call": ["a.ts#Job", {
    "a.ts": `export class Job { static apply() {} }
      Job.apply(); //= reference`,
  }],
  "classes on a package that is not installed": ["a.ts#Page.findByKey", {
    "a.ts": `import { Model } from "outside";
      class Shared extends Model {
        static reload() { this.findByKey(); } //= maybe
      }
      export class Page extends Shared { static findByKey() {} }
      export class User extends Shared {}
      Page.findByKey(); //= call
      User.findByKey();
      new User().findByKey();
      (unknown: any) => unknown.findByKey(); //= maybe`,
  }],
  "computed names": ["a.ts#Visitor.onText", {
    "a.ts": `export class Visitor {
        onText() {}
        onTag() {}
        visit(any: string, some: "onText" | "onTag", other: "onTag", list: (() => void)[], at: number) {
          this[any](); //= maybe
          this[some](); //= maybe
          this[other]();
          list[at]();
        }
      }`,
  }],
  "prototypes": ["a.js#Queue.enqueue", {
    "a.js": `function Queue() {}
      Queue.prototype.enqueue = function () {};
      Queue.prototype.fill = function () {
        this.enqueue(); //= call
      };
      const queue = new Queue();
      queue.enqueue(); //= call
      Queue.prototype.enqueue.call(queue); //= call
      function use(unknown) { unknown.enqueue(); } //= maybe
      module.exports = Queue;`,
  }],
  "classic scripts": ["a.js#sharedGlobal", {
    "a.js": `function sharedGlobal() {}`,
    "b.js": `sharedGlobal(); //= call`,
  }],
  "scripts that declare the same name": ["a.js#main", {
    "a.js": `function main() {}
      main(); //= call`,
    "b.js": `function main() {}
      main();`,
  }],
  "a declaration file beside its script": ["f.js#f", {
    "f.js": `export function f() {}`,
    "f.d.ts": `export function f(): void;`,
    "use.ts": `import { f } from "./f.js";
      f(); //= call`,
  }],
  "components": ["f.ts#shown", {
    "f.ts": `export function shown() {}`,
    "A.vue": `<template><p @click="shown()">é</p></template> //= call
      <script setup lang="ts">
      import { shown } from "./f";
      shown(); //= call
      </script>`,
    "B.svelte": `<script>
      import { shown as other } from "./f";
      other(); //= call
      </script>
      <button on:click={other} /> //= reference`,
    "C.astro": `---
      import { shown } from "./f";
      shown(); //= call\n---\n<p>text</p>`,
    "D.vue": `<template><p>{{ shown() }}</p></template><script setup>const shown = () => {};</script>`,
  }],
  "a component's own export": ["A.svelte#helper", {
    "A.svelte": `<script context="module" lang="ts">export function helper() {}</script>`,
    "use.ts": `import { helper } from "./A.svelte";
      helper(); //= call`,
  }],
  "a constant": ["a.ts#LIMIT", {
    "a.ts": `export const LIMIT = 3;`,
    "use.ts": `import { LIMIT as MOST } from "./a";
      const copy = MOST; //= reference
      copy + 1;`,
  }],
  "a destructured export": ["a.ts#added", {
    "a.ts": `import { createSlice } from "outside";
      export const { added } = createSlice().actions;`,
    "use.ts": `import { added } from "./a";
      added(); //= call`,
  }],
  "a type": ["a.ts#Shape", {
    "a.ts": `export interface Shape {}`,
    "use.ts": `import type { Shape } from "./a";
      let shape: Shape; //= reference
      let other: import("./a").Shape; //= reference`,
  }],
};
