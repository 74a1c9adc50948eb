import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    maxWorkers: "100%",
    setupFiles: ["test/support/setup.ts"],
    globalSetup: ["test/support/cache.ts"],
    // Generous, because tests check results and never speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
