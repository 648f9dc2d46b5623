/** `warn`: part of the product will not work, or may not. `fail`: the main job will not. */
export type Finding =
  | { status: "ok"; message: string }
  | { status: "warn" | "fail"; message: string; fix: string };

export function ok(message: string): Finding {
  return { status: "ok", message };
}

export function warn(message: string, fix: string): Finding {
  return { status: "warn", message, fix };
}

export function fail(message: string, fix: string): Finding {
  return { status: "fail", message, fix };
}
