// Bundles src/ into dist/: Node loads a few chunks much faster than one file per module.
import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const project = fileURLToPath(new URL("..", import.meta.url));
const dist = new URL("../dist/", import.meta.url);

// Chunks have a new name after every change. The declarations are slower to make, and are left to declare.js.
mkdirSync(dist, { recursive: true });
for (const name of readdirSync(dist)) if (name !== "types") rmSync(new URL(name, dist), { recursive: true });
await build({
  absWorkingDir: project,
  entryPoints: { cli: "src/cli/main.ts", index: "src/index.ts" },
  outdir: "dist",
  bundle: true,
  splitting: true,
  packages: "external",
  format: "esm",
  platform: "node",
  target: "node20",
  logLevel: "warning",
});
