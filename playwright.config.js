import { defineConfig } from '@playwright/test'
import { launchOptions } from './tests/support/browsers.js'

export default defineConfig({
  testDir: 'tests/e2e',
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  use: { launchOptions, actionTimeout: 30_000 },
})
