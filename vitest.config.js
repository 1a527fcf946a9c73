import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // A guard against hangs on a busy machine, not a measure of speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
