import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { runCli } from "../support/cli.js";

const project = fileURLToPath(new URL("../..", import.meta.url));

it("shows what the bundled example really prints", async () => {
  const shown = /```text\n(.+?)```/s.exec(readFileSync(`${project}/README.md`, "utf8"))?.[1];
  const { status, stdout } = await runCli(["examples/eks"], { cwd: project });
  expect(status).toBe(1);
  expect(shown).toMatch(/^warning\[/);
  expect(stdout).toContain(shown);
});
