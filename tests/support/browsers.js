// Finds the programs that the tests drive. Run directly, it exits with 1 if there is no Chromium.
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from '@playwright/test'

/** The first of these programs that is on the PATH. */
export function onPath(...names) {
  const folders = [...process.env.PATH.split(delimiter), '/usr/sbin']
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path))
}

export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? onPath('chromium', 'chromium-browser', 'google-chrome') ?? chromium.executablePath(),
  args: ['--disable-background-networking', '--disable-component-update', '--disable-quic', '--disable-sync'],
}

if (process.argv[1] === import.meta.filename) process.exit(existsSync(launchOptions.executablePath) ? 0 : 1)
