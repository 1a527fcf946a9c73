// Compiling the CLI's code as it runs takes a quarter of a small run, so the build keeps V8's bytecode beside it.
import { createRequire } from "node:module";
import { Script } from "node:vm";

const bundle = new URL("../dist/cli.js", import.meta.url);
const require = createRequire(bundle);
// Importing node:fs would load its streams and promises too.
const { existsSync, readFileSync } = require("node:fs");

/** Bytecode suits only the V8 that made it. Any other finds none, and compiles as usual. */
export const bytecodeFile = new URL(`cli-${process.versions.v8}-${process.platform}-${process.arch}.bin`, bundle);

export function compileCli() {
  const cachedData = existsSync(bytecodeFile) ? readFileSync(bytecodeFile) : undefined;
  const code = `(function (require, bundleUrl) {${readFileSync(bundle, "utf8")}\n})`;
  return new Script(code, { filename: bundle.href, cachedData });
}

export function runCli() {
  compileCli().runInThisContext()(require, bundle.href);
}
