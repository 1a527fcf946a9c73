import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { evidencePages } from "../../lab/evidence/pages.js";

it("the docs say of each rule what the scenarios show (npm run lab:evidence writes it)", async () => {
  for (const [path, text] of await evidencePages()) expect(readFileSync(path, "utf8"), path).toBe(text);
});
