// npm runs this on `npm ci`, on `npm pack`, and when it installs from git, as pre-commit does.
import { execFileSync, execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

// Some versions of pre-commit take all that `npm pack` prints on stdout for the tarball's name.
const options = { cwd: fileURLToPath(new URL("..", import.meta.url)), stdio: ["ignore", 2, 2] };

// In a global install from git, npm's own install of the dev dependencies inherits global mode and misses this folder.
// It also replaces the target folder while npm is unpacking dependencies into it, so package.json bundles them.
if (!existsSync(new URL("../node_modules/typescript", import.meta.url))) {
  execSync("npm ci --global=false --dry-run=false --include=dev --ignore-scripts --no-audit --no-fund", options);
}
for (const script of ["scripts/compile.js", "scripts/declare.js"]) execFileSync(process.execPath, [script], options);
