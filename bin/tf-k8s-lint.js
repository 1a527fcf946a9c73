#!/usr/bin/env node
import { runCli } from "./load-cli.js";

try {
  runCli();
} catch (error) {
  // Exit code 1 would read as "findings".
  process.exitCode = 2;
  const advice = error.code === "ENOENT" ? ' In a clone, run "npm ci" first.' : "";
  console.error(`error: tf-k8s-lint cannot start: ${error.message.split("\n")[0]}.${advice}`);
}
