import { loadAll, YAMLException } from "js-yaml";
import { derivation, type Sources } from "../languages/http/reader.ts";
import { clientPackage, type KnownService, serviceCalled } from "../languages/services/table.ts";
import type { Place } from "../protocol/system.ts";
import { Lines } from "../text/lines.ts";

/** A line that names a service without calling it. */
export interface Mention extends Place {
  service: KnownService;
  /** An ORM's name for that ORM's own config. `code` is an import or a connection string. */
  by: "Prisma" | "Django" | "code" | "manifest" | "compose";
}

const COMPOSE = /(^|[/.-])compose([.-][^/]*)?\.ya?ml$/;

interface Rule {
  by: Mention["by"];
  files: RegExp;
  /** Its first group that matches is the word. No other text is kept, since a URL may hold a password. */
  pattern: RegExp;
  serviceOf?(word: string): KnownService | undefined;
}

const RULES: Rule[] = [
  { by: "Prisma", files: /\.prisma$/, pattern: /^[ \t]*provider[ \t]*=[ \t]*"(\w+)"/gm },
  { by: "Django", files: /\.py$/, pattern: /["'][\w.]{0,40}\bdb\.backends\.(\w+)["']/g },
  {
    by: "code",
    files: /\.py$/,
    pattern: /["'](postgres(?:ql)?|mysql|mariadb|sqlite|mssql|oracle)(?::\/\/|\+\w+(?::\/\/|["']))/g,
  },
  { by: "code", files: /\.py$/, pattern: /["'](?:django\.core\.cache\.backends\.|django_)(redis|memcached)\./g },
  {
    by: "code",
    files: /(^|\/)(drizzle\.config|knexfile|ormconfig|data-?source|database|app\.module|db)[^/]*\.[mc]?[jt]s$/,
    pattern: /\b(?:dialect|client|type): ?["'](postgres(?:ql)?|pg|mysql2?|mariadb|(?:better-)?sqlite3?|mssql)["']/g,
  },
  {
    by: "manifest",
    files: /(^|\/)(package\.json|pyproject\.toml|Pipfile|requirements[^/]*\.(txt|in))$/,
    pattern: /(?:^|["'])([\w-]+?)(?:-binary)?(?=["'[=<>~ ]|\r?$)/gm,
    serviceOf: (name) => clientPackage(name.toLowerCase())?.service,
  },
  {
    by: "compose",
    files: COMPOSE,
    pattern: /\bimage["']?:[ \t]*(?:&\S+[ \t]+)?["']?(?:\$\{\w+:?-)*([^\s"',]+)/g,
    // The last parts of `registry/owner/name:tag`. Microsoft's is `mssql/server`.
    serviceOf: (image) => serviceCalled(/([\w-]+)(?:\/server)?\}*(?:[:@][^/]*)?$/.exec(image.slice(-200))?.[1] ?? ""),
  },
];

const MENTIONS = derivation((text, file): Mention[] => {
  const lines = new Lines(text);
  return RULES.filter(({ files }) => files.test(file)).flatMap(({ by, pattern, serviceOf = serviceCalled }) =>
    [...text.matchAll(pattern)].flatMap(({ 1: word, index }) => {
      const service = serviceOf(word);
      if (!service) return [];
      const line = lines.numberAt(index);
      return /^\s*(#|\/\/)/.test(text.slice(lines.startOf(line), index)) ? [] : [{ service, by, file, line }];
    })
  );
});

/** The parser's own message is left out, since it quotes the file. */
const COMPOSE_FAULT = derivation((text): string | undefined => {
  try {
    loadAll(text.replace(/!(reset|override)\b/g, ""));
  } catch (error) {
    return error instanceof YAMLException && error.mark ? ` at line ${error.mark.line + 1}` : "";
  }
});

/** What the files say of services in their imports and their text. */
export function mentionsIn(files: string[], sources: Sources): Mention[] {
  return files.flatMap((file) => [
    ...sources.importsOf(file).flatMap(({ specifier, kind, target, line = 1 }): Mention[] => {
      const service = target.type === "file" || kind === "type" ? undefined : clientPackage(specifier)?.service;
      return service ? [{ service, by: "code", file, line }] : [];
    }),
    ...RULES.some(({ files }) => files.test(file)) ? sources.derived(MENTIONS, file) : [],
  ]);
}

export function composeCaveats(files: string[], sources: Sources): string[] {
  return files.filter((file) => COMPOSE.test(file)).flatMap((file) => {
    const where = sources.derived(COMPOSE_FAULT, file);
    return where === undefined ? [] : [`Services may be missing from ${file}, which is not valid YAML${where}.`];
  });
}
