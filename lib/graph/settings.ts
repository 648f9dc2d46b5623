import type { Configs } from "../languages/configs.ts";
import type { Settings } from "../languages/language.ts";

const SETTINGS_FILE = ".explorer/config.json";

/** Reads .explorer/config.json. A setting that is wrong is reported and left out, and the others hold. */
export async function readSettings(configs: Configs): Promise<Settings> {
  const json = configs.get(SETTINGS_FILE);
  if (!json) return { excludes: () => false, aliases: {} };
  const [{ z }, { default: ignore }] = await Promise.all([import("zod"), import("ignore")]);
  const wrong = <Value>(message: string, fallback: Value) => (): Value => {
    configs.report(SETTINGS_FILE, message);
    return fallback;
  };
  const paths = z.union([z.string().transform((path) => [path]), z.array(z.string())]);
  const { exclude, aliases, $schema: _, ...unknown } = z.looseObject({
    exclude: paths.default([]).catch(wrong('"exclude" must be a list of patterns, as in a .gitignore', [])),
    aliases: z.record(z.string(), paths).default({}).catch(wrong('"aliases" must give a path for each name', {})),
  }).parse(json);
  for (const key of Object.keys(unknown)) {
    configs.report(SETTINGS_FILE, `"${key}" is not a setting; there are "exclude" and "aliases"`);
  }
  // In a .gitignore, `./a` would match nothing.
  const patterns = ignore({ ignorecase: false, allowRelativePaths: true })
    .add(exclude.map((pattern) => pattern.replace(/^(!?)\.\//, "$1/")));
  return { excludes: (path) => exclude.length > 0 && patterns.ignores(path), aliases };
}
