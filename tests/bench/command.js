// Times the command, from its start to its exit, and native DuckDB on the same work, without its start-up.
import { execFileSync } from 'node:child_process'
import { closeSync, openSync } from 'node:fs'
import { DuckDBInstance } from '@duckdb/node-api'
import { COMMAND } from '../support/data.js'
import { FOLDER } from './inputs.js'
import { KEYS, METRICS } from './sweep.js'

const OUTPUT = `${FOLDER}/output.csv`

export function command(...parameters) {
  const [output, start] = [openSync(OUTPUT, 'w'), performance.now()]
  execFileSync(COMMAND, parameters, { stdio: ['ignore', output, 'pipe'] })
  const ms = performance.now() - start
  closeSync(output)
  return { ms }
}

/** Writes the figures of the Summary CSV, with a row for each configuration and revision, in any order. */
export async function duckSummary(file) {
  const instance = await DuckDBInstance.create()
  const connection = await instance.connect()
  const figures = METRICS.flatMap((metric) => ['count', 'median', 'avg', 'min', 'max'].map((figure) => `${figure}(${metric})`))
  const start = performance.now()
  await connection.run(`COPY (SELECT ${KEYS}, ${figures} FROM '${file}' GROUP BY ALL) TO '${OUTPUT}'`)
  const ms = performance.now() - start
  connection.closeSync()
  instance.closeSync()
  return { ms }
}
