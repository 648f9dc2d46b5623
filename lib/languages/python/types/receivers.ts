import type { Scope } from "../syntax/file.ts";
import { concrete } from "./generics.ts";
import type { Instance, Value } from "./values.ts";

/** The instance behind a receiver, whether that is the instance, its class or `super()`. */
export function instanceBehind(receiver: Value): Instance | undefined {
  const [value] = receiver.kind === "super" ? concrete([receiver.receiver]) : [receiver];
  const inner = value?.kind === "class" ? value.of : value;
  return inner?.kind === "instance" ? inner : undefined;
}

/** The function or class that a value is, or is an instance of. */
export function scopeBehind(value: Value): Scope | undefined {
  return value.kind === "function" ? value.body : instanceBehind(value)?.of;
}
