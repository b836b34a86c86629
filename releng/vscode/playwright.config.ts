import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'test/editor',
  outputDir: '../../target/vscode/results',
  reporter: 'list',
  workers: 1,
  // A busy editor can drop a key. The report lists a test that needed this as flaky.
  retries: 1,
  timeout: 300_000,
  expect: { timeout: 60_000 },
  projects: [
    { name: 'tests', testMatch: '*.test.ts' },
    { name: 'screenshot', testMatch: 'screenshot.ts' },
  ],
  use: {
    actionTimeout: 60_000,
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: process.env.MG_CHROMIUM,
      args: ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
    },
  },
});
