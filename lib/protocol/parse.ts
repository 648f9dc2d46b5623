import * as z from "zod";
import { firstOf } from "../text/words.ts";

/** Checks input against a schema. The error says what could not be done, and which fields are at fault. */
export function parse<Schema extends z.ZodType>(schema: Schema, input: unknown, action: string): z.output<Schema> {
  const result = schema.safeParse(input, {
    error: (issue) => issue.code === "invalid_type" && issue.input === undefined ? "is missing" : undefined,
  });
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) =>
    path.length === 0 ? message : `"${path.join(".")}"${/^[a-z]/.test(message) ? "" : ":"} ${message}`
  );
  throw new Error(`Cannot ${action}: ${firstOf(faults, 5).join("; ")}`);
}

/** Like `parse`, from JSON text. */
export function parseJson<Schema extends z.ZodType>(schema: Schema, text: string, action: string): z.output<Schema> {
  try {
    return parse(schema, JSON.parse(text), action);
  } catch (error) {
    throw error instanceof SyntaxError ? new Error(`Cannot ${action}: it is not valid JSON (${error.message})`) : error;
  }
}

/** `parseJson` for one schema. */
export function jsonParser<Schema extends z.ZodType>(
  schema: Schema,
): (text: string, action: string) => z.output<Schema> {
  return (text, action) => parseJson(schema, text, action);
}

/** Like `parse`, for a stored format. A newer version is refused before its fields are judged. */
export function parseStored<Schema extends z.ZodType>(
  schema: Schema,
  newest: number,
  stored: unknown,
  action: string,
): z.output<Schema> {
  const { version } = parse(z.looseObject({}), stored, action);
  if (typeof version === "number" && version > newest) {
    throw new Error(`Cannot ${action}: it has format version ${version}; upgrade codebase-explorer to open it`);
  }
  return parse(schema, stored, action);
}
