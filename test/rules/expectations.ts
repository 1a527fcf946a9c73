import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";

/** A finding that a fixture asks for, somewhere between two lines of a file. */
export interface Expectation {
  rule: string;
  severity: string;
  file: string;
  first: number;
  last: number;
  /** Words that its message, help or trace must hold. */
  says: string[];
}

/**
 * Reads the comments of a fixture:
 *
 *     # judged: RULE, RULE      the rules whose findings count, besides those that are expected
 *     # expect: RULE SEVERITY   above a top-level block that must be reported
 *     # says: TEXT              under an `expect`, words that the finding must hold
 *
 * In `.tf.json` the block stands on one line and holds `"//": "expect: RULE SEVERITY"`.
 */
export function readFixture(folder: string): { judged: string[]; expected: Expectation[] } {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => /\.(tf|tofu)(\.json)?$/.test(file) && statSync(join(folder, file)).isFile())
    .map((file) => ({
      file: file.replaceAll(sep, "/"),
      lines: readFileSync(join(folder, file), "utf8").split(/\r?\n/),
    }));
  const expected = files.flatMap(({ file, lines }) => expectationsIn(file, lines));
  const named = files.flatMap(({ lines }) =>
    lines.flatMap((line) => /^# judged: (.+)$/.exec(line)?.[1]?.split(",") ?? []),
  );
  return { judged: [...named.map((rule) => rule.trim()), ...expected.map(({ rule }) => rule)], expected };
}

function expectationsIn(file: string, lines: string[]): Expectation[] {
  return lines.flatMap((line, at) => {
    const marker = /^# expect: (.*)$/.exec(line) ?? /"\/\/": "expect: (.*?)"/.exec(line);
    if (!marker) return [];
    const [rule = "", severity = ""] = (marker[1] ?? "").split(" ");
    if (file.endsWith(".json")) return [{ rule, severity, file, first: at + 1, last: at + 1, says: [] }];

    const after = (start: number, wanted: (line: string) => boolean) =>
      lines.findIndex((text, index) => index > start && wanted(text));
    const first = after(at, (text) => !text.startsWith("#"));
    const last = lines[first]?.trimEnd().endsWith("}") ? first : after(first, (text) => text.trimEnd() === "}");
    const says = lines
      .slice(
        at + 1,
        after(at, (text) => !text.startsWith("# says: ")),
      )
      .map((text) => text.slice("# says: ".length));
    return [{ rule, severity, file, first: first + 1, last: last + 1, says }];
  });
}
