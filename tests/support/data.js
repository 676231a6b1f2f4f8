// Synthetic files from the project's own generator.
import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { ROOT } from './server.js'

export const GENERATOR = join(ROOT, 'target/debug/examples/sweep')

export const COMMAND = join(ROOT, 'target/release/benchscope')

export const sweep = (...options) => execFileSync(GENERATOR, options, { maxBuffer: 2 ** 30 })

/** A file as Playwright takes it. */
export const file = (name, contents) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(contents) })

export const revisionsOf = (jsonl) => [...new Set(String(jsonl).match(/(?<="rev":")\w+/g))]
