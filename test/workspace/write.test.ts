import { chmodSync, closeSync, lstatSync, openSync, readdirSync, readFileSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { replaceIfUnchanged, writeAtomically } from "../../src/workspace/write.js";
import { tree } from "./support.js";

test("a file is replaced whole, keeping its mode and the link to it", () => {
  const { at } = tree({ file: "old", link: { link: "file" } });
  chmodSync(at("file"), 0o666);
  const before = statSync(at("file"));
  writeAtomically(at("link"), "new");
  const after = statSync(at("file"));
  expect([readFileSync(at("file"), "utf8"), after.mode]).toEqual(["new", before.mode]);
  expect(after.ino).not.toBe(before.ino);
  expect(lstatSync(at("link")).isSymbolicLink()).toBe(true);
  expect(readdirSync(at("."))).toEqual(["file", "link"]);
});

test("a link may lead to a file that is yet to be made", () => {
  const { at } = tree({ link: { link: "file" } });
  writeAtomically(at("link"), "new");
  expect(readFileSync(at("file"), "utf8")).toBe("new");
});

test("an open descriptor is written to, not replaced", () => {
  const { at } = tree({ log: "earlier " });
  const descriptor = openSync(at("log"), "a");
  writeAtomically(`/dev/fd/${descriptor}`, "later");
  closeSync(descriptor);
  expect(readFileSync(at("log"), "utf8")).toBe("earlier later");
});

test("a failure leaves nothing behind", () => {
  const { at } = tree({ "folder/file": "" });
  expect(() => writeAtomically(at("folder"), "")).toThrow("EISDIR");
  expect(() => writeAtomically(at("absent/file"), "")).toThrow("ENOENT");
  expect(readdirSync(at("."))).toEqual(["folder"]);
});

test.each([
  ["the same bytes", "\uFEFFé\r\n", "\uFEFFé\r\n", true],
  ["other line ends", "a\r\n", "a\n", false],
  ["Latin-1", Buffer.from("é", "latin1"), "\uFFFD", false],
  ["UTF-16", Buffer.from("\uFEFFa", "utf16le"), "\uFEFFa", false],
])("replaceIfUnchanged with %s", (_, content, expected, isReplaced) => {
  const { at } = tree({ file: content });
  expect(replaceIfUnchanged(at("file"), expected, "new")).toBe(isReplaced);
  expect(readFileSync(at("file"))).toEqual(Buffer.from(isReplaced ? "new" : content));
});
