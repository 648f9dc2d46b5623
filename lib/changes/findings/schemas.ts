import { languageOf } from "../../languages/mod.ts";
import type { ChangedFile, Finding, Place } from "../../protocol/changes.ts";
import { nameOf, parentOf } from "../../protocol/paths.ts";
import type { Comparison, Found } from "../comparison.ts";
import { code, codes } from "./wording.ts";

const MIGRATION = /(^|\/)(migrations?|migrate|drizzle)\/.+\.(sql|rb)$/;
/** Code in a folder of migrations is one only if it is numbered, or is among Alembic's versions. */
const MIGRATION_IN_CODE = /(^|\/)(migrations?\/(.+\/)?\d|(alembic|migrations?)\/versions\/(?!__init__))[^/]*$/;
const SCHEMA =
  /\.(prisma|proto|graphql|gql|avsc)$|(^|\/)([\w.-]*schema[\w.-]*|LATEST|structure)\.sql$|(^|\/)(openapi|swagger)[\w.-]*\.(json|ya?ml)$/;

const NAME = String.raw`(?:IF (?:NOT )?EXISTS\s+)?(?:["\x60]?\w+["\x60]?\.)?["\x60]?(\w+)["\x60]?`;
const sql = (statement: string): RegExp => new RegExp(statement.replaceAll(" ", "\\s+") + String.raw`\s+${NAME}`, "gi");

/** What a migration can do, gravest first, as SQL, Alembic, Django and Knex spell it. Each pattern captures a name. */
const STEPS: [what: string, ...patterns: RegExp[]][] = [
  ["drops table", sql("DROP TABLE"), /\b(?:drop_table|dropTable(?:IfExists)?|DeleteModel)\(\s*(?:name=)?["'](\w+)/g],
  [
    "drops column",
    sql("DROP COLUMN"),
    /\b(?:drop_column|RemoveField)\([^,)]+,\s*(?:name=)?["'](\w+)/g,
    /\bdropColumn\(\s*["'](\w+)/g,
  ],
  ["renames", sql("RENAME(?: COLUMN| TABLE| TO)?")],
  ["creates table", sql("CREATE TABLE"), /\b(?:create_table|createTable|CreateModel)\(\s*(?:name=)?["'](\w+)/g],
  ["adds column", sql("ADD COLUMN"), /\b(?:add_column|AddField)\([^,)]+,\s*(?:name=|(?:sa\.)?Column\(\s*)["'](\w+)/g],
  ["alters column", sql("(?:ALTER|MODIFY) COLUMN"), /\b(?:alter_column|AlterField)\([^,)]+,\s*(?:name=)?["'](\w+)/g],
];

/** What undoes a migration is not what it does. */
const ROLLBACK =
  /^def downgrade\b|^--\s*(\+goose Down|\+migrate Down|migrate:down)\b|\b(function |async |exports\.)down\b/m;
const DEFINITION =
  /^[^\S\n]*(?:model|message|service|type|input|interface|enum|view)\s+(\w+)[^\n{]*\{|CREATE TABLE\s+(?:IF NOT EXISTS\s+)?["`]?(\w+)/gim;

export function isMigration(file: string): boolean {
  return (languageOf(file) ? MIGRATION_IN_CODE : MIGRATION).test(file);
}

/** Whether a file says what shape stored or exchanged data has. */
export function isSchema(file: string): boolean {
  return isMigration(file) || SCHEMA.test(file);
}

function phrase(what: string, names: string[]): string[] {
  return names.length > 0 ? [`${what} ${codes([...new Set(names)], 3)}`] : [];
}

function stepsOf(text: string): string[] {
  const [forwards] = text.split(ROLLBACK);
  return STEPS.flatMap(([what, ...patterns]) =>
    phrase(what, patterns.flatMap((pattern) => [...forwards.matchAll(pattern)].map(([, name]) => name)))
  );
}

/** The definitions of a schema that came, went or changed. Realigning a block changes none. */
function definitionChanges(before: string, now: string): string[] {
  const [old, fresh] = [before, now].map((text) => {
    const starts = [...text.matchAll(DEFINITION)];
    return new Map(starts.map(({ 1: block, 2: table, index }, at) => [
      block ?? table,
      text.slice(index, starts[at + 1]?.index).replace(/(\/\/|--|#).*|\s+/g, ""),
    ]));
  });
  return [
    ...phrase("removes", [...old.keys()].filter((name) => !fresh.has(name))),
    ...phrase("adds", [...fresh.keys()].filter((name) => !old.has(name))),
    ...phrase("changes", [...fresh.keys()].filter((name) => old.has(name) && old.get(name) !== fresh.get(name))),
  ];
}

/** A migration is known by its folder where every one's file has the same name. */
function labelOf(file: string): string {
  return /^(migration|up|index)\./.test(nameOf(file)) ? nameOf(parentOf(file)) : nameOf(file);
}

function textOf({ file, status }: ChangedFile, comparison: Comparison): string {
  const hasSteps = isMigration(file) && !SCHEMA.test(file);
  const [before, now] = [comparison.textBefore(file), comparison.textNow(file)];
  const details = !hasSteps ? definitionChanges(before, now) : status === "added" ? stepsOf(now) : [];
  const subject = `${hasSteps ? "migration" : "schema"} ${code(labelOf(file))}`;
  const head = { added: "New", modified: "Edited", deleted: "Deleted", renamed: "Renamed" }[status];
  const warning = hasSteps && status !== "added" ? ", which may have run already" : "";
  return `${head} ${subject}${warning}${details.length > 0 ? `: ${details.join("; ")}` : ""}`;
}

/** Migrations, and then the schemas of databases and APIs. Files that say the same, as for three databases, are one finding. */
export function schemasFound(comparison: Comparison): Found {
  const files = [isMigration, isSchema].flatMap((isKind) => comparison.files.filter(({ file }) => isKind(file)))
    .filter(({ file }) => !/[._]down\.sql$|\/down\.sql$/.test(file))
    .filter(({ file }) => comparison.moduleOf(file)?.role !== "test")
    .filter(({ file, status }) => status !== "modified" || comparison.editedCode(file).length > 0);
  const byText = Map.groupBy(new Set(files), (changed) => textOf(changed, comparison));
  const placeOf = ({ file }: ChangedFile): Place => ({ file, line: comparison.lines(file).added.keys().next().value });
  const findings = [...byText].map(([text, all]): Finding => ({ kind: "schema", text, places: all.map(placeOf) }));
  return { findings, checked: ["schemas"] };
}
