import { printableLines, withoutCiCommands } from "./escape.js";

/** Indented JSON that is safe to show in a terminal or a CI log, and still parses to exactly `value`. */
export function toJson(value: object): string {
  return withoutCiCommands(`${printableLines(JSON.stringify(value, undefined, 2)).join("\n")}\n`);
}
