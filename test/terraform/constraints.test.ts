import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isVersion, newestAllowed, satisfies } from "../../src/terraform/constraints.js";
import { fuzzing, fuzzingTimeout } from "../parser/support.js";

test.each([
  [
    "2.31.0",
    ["2.31.0", "= 2.31", "v2.31.0", "~> 2.30", "~> 2.31.0", "~> 2", ">=2.4,<3", "> 2.9", "!= 2.30.0", "<= 2.31"],
    true,
  ],
  ["2.31.0", ["2", "~> 2.30.0", "~> 2.32", "~> 1.13", "> 2.31", "< 2.31", "!= 2.31", ">= 2, < 2.9"], false],
  ["2.31.0", ["", "latest", "^2.0.0", "2.x", ">= 2 < 3", ">= 2,", "=> 2"], false],
  ["3.0.0-pre1", [">= 3.0.0", "3.0.0-pre1", "< 3.0.0-pre2"], true],
  ["3.0.0-pre1", ["< 3.0.0", "3.0.0-pre2"], false],
])("%s against %j is %s", (version, constraints, expected) => {
  expect(constraints.filter((constraint) => satisfies(version, constraint) !== expected)).toEqual([]);
});

test.each([
  [[], "3.0.1"],
  [["~> 2.0"], "2.38.0"],
  [[">= 1.0", "< 2.0"], "1.13.4"],
  [["<= 2.99"], "2.38.0"],
  [["2.20"], "2.20.0"],
  [["~> 4.1"], "4.1.0"],
  [["> 3.0.1"], "3.0.2"],
  [["!= 3.0.1"], "2.38.0"],
  [["< 2", ">= 2"], undefined],
  [["nonsense"], undefined],
])("the newest for %j is %s", (constraints, expected) => {
  expect(newestAllowed(["2.38.0", "3.0.1", "1.13.4"], constraints)).toBe(expected);
});

describe("fuzzing", { timeout: fuzzingTimeout }, () => {
  const numbers = fc.array(fc.nat(11), { minLength: 1, maxLength: 3 });
  const version = numbers.map((parts) => parts.join("."));
  const bound = fc
    .tuple(fc.constantFrom("", "=", "!= ", ">", ">= ", "<", "<= ", "~> "), version)
    .map((parts) => parts.join(""));
  const pieces = [..."0 1 . , - + v ~> > < = ! rc 9999999999 é".split(" "), " ", "\n"];
  const noise = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(""));

  test("whatever the text, an answer is a version that meets it", () => {
    const property = fc.property(fc.oneof(noise, bound), (text) => {
      const newest = newestAllowed(["1.0.0"], [text]);
      return newest === undefined || (isVersion(newest) && satisfies(newest, text));
    });
    fc.assert(property, fuzzing);
  });

  test("~> is the range up to the next release of the part before the last", () => {
    const property = fc.property(version, numbers, (candidate, [major, minor, patch]) => {
      const floor = [major, minor, patch].filter((part) => part !== undefined).join(".");
      const ceiling = patch === undefined ? `${major + 1}` : `${major}.${minor + 1}`;
      return satisfies(candidate, `~> ${floor}`) === satisfies(candidate, `>= ${floor}, < ${ceiling}`);
    });
    fc.assert(property, fuzzing);
  });

  test("no allowed release is newer than the newest allowed", () => {
    const property = fc.property(fc.array(version), fc.array(bound, { maxLength: 3 }), (released, constraints) => {
      const allows = (candidate) => constraints.every((constraint) => satisfies(candidate, constraint));
      const newest = newestAllowed(released, constraints);
      if (newest === undefined) return !released.some(allows);
      return allows(newest) && released.filter(allows).every((each) => satisfies(each, `<= ${newest}`));
    });
    fc.assert(property, fuzzing);
  });
});
