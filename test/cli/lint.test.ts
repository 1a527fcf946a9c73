import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { makeProject, runCli, startCli } from "../support/cli.js";

const rule = "provider-from-managed-resource";
const faulty = readFileSync(new URL("one-finding.tf", import.meta.url), "utf8");

describe("lint", () => {
  test("passes a clean folder", async () => {
    const cwd = makeProject({ "main.tf": 'variable "a" {}\n' });
    expect(await runCli([], { cwd })).toEqual({ status: 0, stdout: "No findings in 1 root (1 file).\n", stderr: "" });
  });

  test.each([
    ["a plain file", faulty],
    ["a file with a BOM and CRLF", `\ufeff${faulty.replaceAll("\n", "\r\n")}`],
    ["a UTF-16 file", Buffer.from(`\ufeff${faulty}`, "utf16le")],
  ])("shows a finding in %s", async (_, content) => {
    const { status, stdout, stderr } = await runCli(["infra"], { cwd: makeProject({ "infra/main.tf": content }) });
    expect({ status, stderr }).toEqual({ status: 1, stderr: "" });
    expect(stdout).toContain(`warning[${rule}]`);
    expect(stdout).toContain(` 6 |   host = aws_eks_cluster.this.endpoint\n   |          ${"^".repeat(29)} `);
  });

  test.each(["text", "json", "sarif", "github", "gitlab", "junit"])("prints no secret in %s", async (format) => {
    const provider = { kubernetes: { token: "hunter2", host: "${aws_eks_cluster.this.endpoint}" } };
    const cwd = makeProject({
      "provider.tf.json": JSON.stringify({ provider }),
      "main.tf": faulty.replace(/provider [^]*?\}/, ""),
    });
    const { stdout } = await runCli(["--format", format, "--verbose"], { cwd });
    expect(stdout).toContain(rule);
    expect(stdout).not.toContain("hunter2");
  });

  test("writes the report to --output, and keeps text on stdout", async () => {
    const cwd = makeProject({ "main.tf": faulty, "out.json": "old" });
    const { status, stdout } = await runCli(["--format", "json", "--output", "out.json"], { cwd });
    expect(status).toBe(1);
    expect(stdout).toContain(`warning[${rule}]`);
    expect(JSON.parse(readFileSync(join(cwd, "out.json"), "utf8"))).toMatchObject({ version: 1, findings: [{ rule }] });
    expect(readdirSync(cwd)).toEqual(["main.tf", "out.json"]);
  });

  test("says why it cannot write --output", async () => {
    const { status, stderr } = await runCli(["--output", "no/out.txt"], { cwd: makeProject({ "main.tf": faulty }) });
    expect({ status, stderr }).toEqual({
      status: 2,
      stderr: "error: cannot write no/out.txt: its folder does not exist\n",
    });
  });
});

describe("bad input", () => {
  test.each([["missing"], ["empty"]])("the %s folder gets one line", async (path) => {
    const { status, stdout, stderr } = await runCli([path], { cwd: makeProject({ "empty/": "" }) });
    expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
    expect(stderr).toMatch(new RegExp(`^error: .*${path}.*\\n$`));
  });

  const files = { "bad/main.tf": "a = = 1\n", "good/main.tf": faulty };

  test("a syntax error is located, and the rest is linted", async () => {
    const { status, stdout } = await runCli([], { cwd: makeProject(files) });
    expect(status).toBe(2);
    expect(stdout).toMatch(/^error: bad\/main\.tf:1:\d+: /m);
    expect(stdout).toContain(rule);
  });

  test("a report for a program stays valid, and stderr gives the reason", async () => {
    const { status, stdout, stderr } = await runCli(["--format", "gitlab"], { cwd: makeProject(files) });
    expect(status).toBe(2);
    expect(JSON.parse(stdout)).toMatchObject([{ check_name: rule }]);
    expect(stderr).toMatch(/^error: bad\/main\.tf:1:\d+: /);
  });
});

describe("a report larger than a pipe holds", () => {
  const roots = 400;
  const files = Object.fromEntries(Array.from({ length: roots }, (_, index) => [`r${index}/main.tf`, faulty]));

  test("arrives whole at a slow reader", async () => {
    const { child, finished } = startCli(["--format", "sarif"], { cwd: makeProject(files) });
    child.stdout.once("data", () => {
      child.stdout.pause();
      setTimeout(() => child.stdout.resume(), 300);
    });
    const { status, stdout } = await finished;
    expect(status).toBe(1);
    expect(stdout.length).toBeGreaterThan(512 * 1024);
    expect(JSON.parse(stdout).runs[0].results).toHaveLength(roots);
  });

  test("ends quietly, with the same exit code, when the reader leaves", async () => {
    const { child, finished } = startCli(["--format", "sarif"], { cwd: makeProject(files) });
    child.stdout.once("data", () => child.stdout.destroy());
    expect(await finished).toMatchObject({ status: 1, stderr: "" });
  });
});
