import type { Edge, Module } from "../protocol/graph.ts";

/** Where a module runs. */
type Side = "client" | "server" | "shared" | "neither";

const UI_FILE = /\.([jt]sx|vue|svelte|astro)$/;
const UI_PACKAGE = /^(react|react-dom|react-native|preact|vue|svelte|solid-js|lit|jquery|pinia|@angular\/core)$/;

/** Where a client with no framework lives: plain scripts for the browser, or a library for the API in any language. */
const CLIENT_FOLDER = /(^|\/)(static|public|assets|ui|web|frontend)\/.*\.m?[jt]s$|^(clients?|sdks?)\//;

/** Texts that are loaded by name. They can outweigh a small client's code. */
const TRANSLATION = /(^|\/)(langs?|locales?|i18n|translations)\/[a-z]{2,3}([_-]\w+)?\.m?[jt]s$/;

const SERVER_FILE = /\.server\.[jt]s$|\/lib\/server\//;
const DATABASE_PACKAGE = new RegExp(
  "^(@prisma/.*|drizzle-orm|typeorm|sequelize|knex|kysely|mongoose|mongodb|pg|mysql2|(io)?redis|gorm\\.io/gorm|" +
    "modernc\\.org/sqlite|github\\.com/(lib/pq|jackc/pgx|go-sql-driver/mysql|mattn/go-sqlite3|jmoiron/sqlx|" +
    "uptrace/bun|pocketbase/dbx))(/|$)",
);

/** Whether a module shows that the repo has a server. Only the graph is asked, since routes are found later. */
export function isServing({ id, packages, serves }: Module): boolean {
  return serves || SERVER_FILE.test(id) || packages.some((name) => DATABASE_PACKAGE.test(name));
}

/** Whether a path suggests a file that is about the product, and no part of it. */
export function isTooling(path: string): boolean {
  return /^(script|tools?|tooling|dev|docs?|docker|deploy|hack)\/|(^|\/)(scripts|migrations?|alembic|revisions|tests?_\w+)\//
    .test(path);
}

function isUi({ id, packages }: Module): boolean {
  return UI_FILE.test(id) || packages.some((name) => UI_PACKAGE.test(name));
}

/** The ids, and all that they lead to without passing through one of `barred`. */
function reachedFrom(ids: Iterable<string>, next: Map<string, string[]>, barred: Set<string>): Set<string> {
  const found = new Set(ids);
  for (const id of found) for (const other of next.get(id) ?? []) if (!barred.has(other)) found.add(other);
  return found;
}

/** The side of each module that is part of the product. */
export function sidesOf(all: Module[], edges: Edge[]): Map<string, Side> {
  const modules = all.filter(({ language }) => language);
  const languages = new Map(modules.map(({ id, language }) => [id, language]));
  const [imports, importers] = [new Map<string, string[]>(), new Map<string, string[]>()];
  // A server that embeds a script does not run it.
  for (const { from, to } of edges.filter(({ from, to }) => languages.get(from) === languages.get(to))) {
    imports.getOrInsert(from, []).push(to);
    importers.getOrInsert(to, []).push(from);
  }
  const idsOf = (test: (module: Module) => boolean): Set<string> => new Set(modules.filter(test).map(({ id }) => id));
  const ui = idsOf(isUi);
  const serving = idsOf((module) =>
    !ui.has(module.id) && (isServing(module) || (module.language !== "javascript" && !CLIENT_FOLDER.test(module.id)))
  );
  const onClient = reachedFrom(ui, imports, serving);
  const onServer = reachedFrom(reachedFrom(serving, importers, onClient), imports, ui);
  // A server may import its migrations to run them, which makes them no part of its design.
  const migrations = idsOf(({ id }) => /(^|\/)migrations\//.test(id));
  const inProduct = reachedFrom(idsOf(({ id }) => !isTooling(id) && !TRANSLATION.test(id)), imports, migrations);
  function sideOf(id: string): Side {
    if (onServer.has(id)) return onClient.has(id) ? "shared" : "server";
    return onClient.has(id) || CLIENT_FOLDER.test(id) ? "client" : "neither";
  }
  return new Map(modules.filter(({ id }) => inProduct.has(id)).map(({ id }) => [id, sideOf(id)]));
}
