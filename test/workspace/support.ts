import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { Workspace } from "../../src/workspace/workspace.js";

/** Makes a temporary tree. An entry is a file's content, or `{ link: target }`. */
export function tree(entries) {
  const top = realpathSync(mkdtempSync(join(tmpdir(), "workspace-")));
  onTestFinished(() => rmSync(top, { recursive: true, force: true }));
  const at = (name) => join(top, name);
  for (const [name, entry] of Object.entries(entries)) {
    mkdirSync(dirname(at(name)), { recursive: true });
    if (typeof entry.link === "string") symlinkSync(entry.link, at(name));
    else writeFileSync(at(name), entry);
  }
  return { at, open: (cwd = ".", paths = ["."]) => new Workspace({ cwd: at(cwd), paths }) };
}
