import { fieldOf, entriesOf, itemsOf } from "../../src/values/members.js";
import { effectOf } from "../../src/values/origins.js";
import { deepOrigins } from "../../src/values/summary.js";
import type { ObjectValue, OpaqueValue, Value } from "../../src/values/value.js";

function isRecord(json: unknown): json is Record<string, unknown> {
  return typeof json === "object" && json !== null && !Array.isArray(json);
}

/** Whether all that we claim of a value is true of Terraform's. */
export function admits(ours: Value, theirs: unknown): boolean {
  switch (ours.kind) {
    case "error":
      return false;
    case "scalar":
      return ours.value === theirs;
    case "opaque":
      return opaqueAdmits(ours, theirs);
    case "object":
      return isRecord(theirs) && objectAdmits(ours, theirs);
    case "list": {
      if (!Array.isArray(theirs)) return false;
      const items = itemsOf(ours);
      if (ours.open) return theirs.every((item) => items.some((candidate) => admits(candidate, item)));
      return items.length === theirs.length && items.every((item, index) => admits(item, theirs[index]));
    }
  }
}

function objectAdmits(ours: ObjectValue, theirs: Record<string, unknown>): boolean {
  const keys = new Set([...ours.rawFields.keys(), ...Object.keys(theirs)]);
  return [...keys].every((key) => {
    const field = fieldOf(ours, key);
    return field !== undefined && Object.hasOwn(theirs, key) && admits(field, theirs[key]);
  });
}

function opaqueAdmits({ parts, typeHint, alternatives, element }: OpaqueValue, theirs: unknown): boolean {
  if (parts) {
    const pattern = parts.map((part) =>
      typeof part === "string"
        ? part.replace(/[^\w\s]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`)
        : ".*",
    );
    return typeof theirs === "string" && new RegExp(`^${pattern.join("").normalize()}$`, "su").test(theirs);
  }
  if (alternatives) return alternatives.some((alternative) => admits(alternative, theirs));
  if (theirs === null) return true;
  if (element) return typeof theirs === "object" && Object.values(theirs).every((member) => admits(element(), member));
  return typeHint === undefined || typeHint === "set" || typeof theirs === typeHint;
}

function anyUnknown(mask: unknown): boolean {
  return mask === true || (typeof mask === "object" && mask !== null && Object.values(mask).some(anyUnknown));
}

function allUnknown(mask: unknown): boolean {
  return mask === true || (anyUnknown(mask) && Object.values(mask as object).every(allUnknown));
}

/** Whether we say "unknown" only where the plan does, and "known" only where it does not. `mask` is its `after_unknown`. */
export function effectsAgree(ours: Value, mask: unknown): boolean {
  if (mask === true) return effectOf(ours.kind === "opaque" ? deepOrigins(ours) : ours.origins) !== "known";
  // Terraform may know how many members there are, though it knows none of them.
  if (effectOf(ours.origins) === "unknown") return allUnknown(mask);
  const members = isRecord(mask) || Array.isArray(mask) ? (mask as Record<string, unknown>) : {};
  if (ours.kind === "list" && !ours.open && ours.type !== "set")
    return itemsOf(ours).every((item, index) => effectsAgree(item, members[index]));
  if (ours.kind === "object" && !ours.rest)
    return entriesOf(ours).every(([key, field]) => effectsAgree(field, members[key]));
  return !anyUnknown(mask) || effectOf(deepOrigins(ours)) !== "known";
}

/** A value, for a person. */
export function shown(value: Value): string {
  const effect = effectOf(value.origins);
  return contentOf(value) + (effect === "known" ? "" : `@${effect}`);
}

function contentOf(value: Value): string {
  if (value.kind === "scalar") return JSON.stringify(value.value);
  if (value.kind === "list") return `[${[...itemsOf(value).map(shown), ...(value.open ? ["..."] : [])].join(", ")}]`;
  if (value.kind === "object")
    return `{${[...entriesOf(value).map(([key, field]) => `${key} = ${shown(field)}`), ...(value.rest ? ["..."] : [])].join(", ")}}`;
  if (value.kind === "error") return "error";
  const pieces = value.parts ?? value.alternatives ?? (value.element ? [value.element()] : []);
  return `${value.typeHint ?? ""}?(${pieces.map((piece) => (typeof piece === "string" ? JSON.stringify(piece) : shown(piece))).join(" ")})`;
}
