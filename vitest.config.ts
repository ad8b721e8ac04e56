import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    setupFiles: ["test/support/setup.ts"],
    // Only a stop for a hung test: speed is for the benchmarks to show.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: "100%",
  },
});
