#!/usr/bin/env node
try {
  await import("../dist/cli.js");
} catch (error) {
  // Exit code 1 would read as "findings".
  process.exitCode = 2;
  const advice = error.code === "ERR_MODULE_NOT_FOUND" ? ' In a clone, run "npm ci" first.' : "";
  console.error(`error: tf-k8s-lint cannot start: ${error.message.split("\n")[0]}.${advice}`);
}
