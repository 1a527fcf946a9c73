import { deepOrigins, derivedIdentity, identityOf } from "../summary.js";
import {
  failure,
  opaque,
  scalar,
  undetermined,
  type OpaqueValue,
  type ScalarValue,
  type TypeHint,
  type Value,
} from "../value.js";

export type Primitive = "string" | "number" | "boolean";

export const untypedNull: ScalarValue = { ...scalar(null), typeHint: "none" };

export function isNull(value: Value): boolean {
  return value.kind === "scalar" && value.value === null;
}

export function stringIn(value: Value): string | undefined {
  return value.kind === "scalar" && typeof value.value === "string" ? value.value : undefined;
}

export function numberIn(value: Value): number | undefined {
  return value.kind === "scalar" && typeof value.value === "number" ? value.value : undefined;
}

export function booleanIn(value: Value): boolean | undefined {
  return value.kind === "scalar" && typeof value.value === "boolean" ? value.value : undefined;
}

/** The type of a scalar or opaque value, where we can tell it. */
export function leafTypeOf(value: Value): TypeHint | undefined {
  if (value.kind === "scalar" && value.value !== null) return typeof value.value as Primitive;
  return value.kind === "scalar" || value.kind === "opaque" ? value.typeHint : undefined;
}

/** Terraform's numbers have 512 bits. A double stands for one only if it prints as the same few digits. */
function isFaithful(number: number): boolean {
  return Number.isSafeInteger(number) || /^-?(?=[\d.]{3,16}$)\d+\.\d+$/.test(String(number));
}

/** For a number that a parser has already rounded to a double. */
export function decodedNumber(number: number): Value {
  return isFaithful(number) && !Object.is(number, -0) ? scalar(number) : { ...undetermined(), typeHint: "number" };
}

export function parseNumber(text: string): Value {
  if (!/^[+-]?(\d+\.?\d*|\.\d+)([eEpP][+-]?\d+)?$|^[+-]?[iI]nf$/.test(text)) return failure();
  const digits = text.replace(/[eE].*|\D/g, "").replace(/^0+/, "");
  const number = Number(text);
  return digits.length > 15 || (number === 0 && digits !== "") ? undetermined() : decodedNumber(number);
}

const booleans = new Map([
  ["true", true],
  ["1", true],
  ["false", false],
  ["0", false],
]);

function convertedScalar(value: string | number | boolean, type: Primitive): Value {
  if (type === "string") {
    const text = String(value);
    return typeof value === "number" && !isFaithful(value) ? opaque(derivedIdentity("text", [text])) : scalar(text);
  }
  if (typeof value !== "string") return failure();
  if (type === "number") return parseNumber(value);
  const truth = booleans.get(value);
  return truth === undefined ? failure() : scalar(truth);
}

/** Terraform's automatic conversion. A null stays null. */
export function toPrimitive(value: Value, type: Primitive): Value {
  if (value.kind === "error" || leafTypeOf(value) === type) return value;
  if (value.kind === "opaque") return asLeaf(value, type);
  if (value.kind !== "scalar") return failure(value.origins);
  if (value.value === null)
    return nullConverts(value.typeHint, type) ? { ...value, typeHint: type } : failure(value.origins);
  return { ...convertedScalar(value.value, type), origins: value.origins };
}

function nullConverts(from: TypeHint | undefined, to: Primitive): boolean {
  return from !== "set" && (to === "string" || (from !== "number" && from !== "boolean"));
}

function asLeaf(value: OpaqueValue, typeHint: Primitive): Value {
  if (value.element ?? value.alternatives) return { ...opaque(identityOf(value), deepOrigins(value)), typeHint };
  return { ...value, typeHint };
}

/** As `toPrimitive`, where a null is an error. */
export function toOperand(value: Value, type: Primitive): Value {
  return isNull(value) ? failure(value.origins) : toPrimitive(value, type);
}

/** Terraform's order of strings, which is that of their bytes. */
export function compareStrings(left: string, right: string): number {
  if (/[\ud800-\uffff]/.test(left + right)) return Buffer.compare(Buffer.from(left), Buffer.from(right));
  return left < right ? -1 : Number(left > right);
}

/** Whether a number is the same in binary as in the decimal that it was written in, so that sums agree. */
export function isBinaryExact(number: number): boolean {
  return Number.isSafeInteger(number) || (Math.abs(number) < 1e5 && Number.isInteger(number * 1024));
}
