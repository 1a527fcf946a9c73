import { createRequire } from "node:module";
import { dirname } from "node:path";

// A package can name itself, so this works from src/, from dist/ and once installed.
const manifest = "tf-k8s-lint/package.json";
const require = createRequire(import.meta.url);

export const packageFolder = dirname(require.resolve(manifest));
export const { version } = require(manifest) as { version: string };
