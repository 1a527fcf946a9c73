// Writes what the scenarios show into docs/evidence.md and the rules' pages.
import { writeFileSync } from "node:fs";
import { runCommand } from "../harness/command.js";
import { evidencePages } from "./pages.js";

await runCommand(async () => {
  for (const [path, text] of await evidencePages()) writeFileSync(path, text);
  return 0;
});
