import { calculate } from "../expression/operators.js";
import { decodedNumber, isBinaryExact } from "../expression/primitives.js";
import { failure, list, scalar, type Value } from "../value.js";
import { ofNumbers, ofScalars, type Definitions } from "./definition.js";

/** Terraform refuses to make a longer range. */
const longestRange = 1024;

function range(numbers: readonly number[]): Value | undefined {
  const [start = 0, end = 0, step = end < start ? -1 : 1] = numbers.length === 1 ? [0, ...numbers] : numbers;
  if (step === 0 || ![start, end, step].every(isBinaryExact)) return undefined;
  if (step > 0 ? end < start : end > start) return failure();
  const items: Value[] = [];
  for (let next: number | undefined = start; next !== undefined; next = calculate("+", next, step)) {
    if (step > 0 ? next >= end : next <= end) return list(items, "list");
    if (items.push(scalar(next)) > longestRange) return failure();
  }
  return undefined;
}

export const numberFunctions: Definitions = {
  abs: ofScalars(["number"], "number", Math.abs),
  ceil: ofScalars(["number"], "number", (number) => decodedNumber(Math.ceil(number))),
  floor: ofScalars(["number"], "number", (number) => decodedNumber(Math.floor(number))),
  max: ofNumbers([1, Infinity], "number", (numbers) => numbers.reduce((left, right) => Math.max(left, right))),
  min: ofNumbers([1, Infinity], "number", (numbers) => numbers.reduce((left, right) => Math.min(left, right))),
  range: ofNumbers([1, 3], undefined, range),
};
