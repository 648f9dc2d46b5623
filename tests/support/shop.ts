/** A small repo with layers, a barrel, a class, a test and a type-only import. */
export const SHOP = {
  "package.json": '{ "name": "shop", "main": "app/main.ts" }\n',
  "app/main.ts": `import { checkout } from "./checkout.ts";
import { Cart } from "../core/index.ts";

export function main(): string {
  const cart = new Cart();
  cart.add("tea", 3);
  return checkout(cart);
}
`,
  "app/checkout.ts": `import type { Cart } from "../core/cart.ts";
import { formatMoney } from "../util/money.ts";

export function checkout(cart: Cart): string {
  return formatMoney(cart.total());
}
`,
  "core/index.ts": 'export * from "./cart.ts";\nexport * from "./tax.ts";\n',
  "core/cart.ts": `import { withTax } from "./tax.ts";

export class Cart {
  #prices = new Map<string, number>();

  add(name: string, price: number): void {
    this.#prices.set(name, price);
  }

  total(): number {
    return withTax([...this.#prices.values()].reduce((a, b) => a + b, 0));
  }
}
`,
  "core/tax.ts": `import { round } from "../util/money.ts";

const RATE = 0.2;

export function withTax(amount: number): number {
  return round(amount * (1 + RATE));
}

export function isExempt(name: string): boolean {
  return name === "book";
}
`,
  "util/money.ts": `export function round(amount: number): number {
  return Math.round(amount * 100) / 100;
}

export function formatMoney(amount: number): string {
  return "$" + round(amount);
}
`,
  "core/tax.test.ts": 'import { withTax } from "./tax.ts";\n\nwithTax(1);\n',
};

export const TAX_PANEL = {
  subject: "core/tax.ts",
  title: "Sales tax",
  summary: "Adds tax to a sum",
  markdown: "Adds tax to a sum, in [`withTax`](core/tax.ts#L5-L7).\n\n```ts\nconst gross = withTax(10);\n```",
};
