// Runs in the browser: the same work in Arquero and in DuckDB-wasm. Start-up is left out of their times, as of ours.
import * as duckdb from '@duckdb/duckdb-wasm'
import * as aq from 'arquero'
import { KEYS, METRICS } from './sweep.js'


const file = () => document.querySelector('input').files[0]

async function timed(work) {
  const start = performance.now()
  const result = await work()
  return [performance.now() - start, result]
}

async function arquero() {
  const medians = Object.fromEntries(METRICS.map((metric) => [metric, aq.op.median(metric)]))
  const [ms, groups] = await timed(async () => {
    const table = await aq.fromJSONStream(file().stream().pipeThrough(new TextDecoderStream()), { type: 'ndjson' })
    return table.groupby(KEYS).rollup(medians).numRows()
  })
  return { ms, groups }
}

async function duck() {
  const db = new duckdb.AsyncDuckDB(new duckdb.VoidLogger(), new Worker('/duckdb/duckdb-browser-eh.worker.js'))
  await db.instantiate(`${location.origin}/duckdb/duckdb-eh.wasm`)
  const connection = await db.connect()
  const [ms] = await timed(async () => {
    await db.registerFileHandle('rows.csv', file(), duckdb.DuckDBDataProtocol.BROWSER_FILEREADER, true)
    await connection.query(`CREATE TABLE runs AS FROM read_csv('rows.csv')`)
    await connection.query(`CREATE TABLE medians AS SELECT ${KEYS}, ${METRICS.map((metric) => `median(${metric})`)} FROM runs GROUP BY ALL`)
  })
  const groups = Number((await connection.query('SELECT count(*) AS n FROM medians')).get(0).n)
  const queries = []
  for (const k of [256, 1024, 4096, 8192, 14336]) {
    const sql = `SELECT host, impl, dtype, rev, m, median(latency_us) FROM runs WHERE k = ${k} AND n = 4096 GROUP BY ALL`
    queries.push((await timed(() => connection.query(sql)))[0])
  }
  return { ms, groups, queries }
}

/** The floor: two workers that only read the file. */
async function read() {
  const script = 'onmessage = ({ data }) => postMessage(data.map((slice) => new FileReaderSync().readAsArrayBuffer(slice).byteLength))'
  const workers = Array.from({ length: navigator.hardwareConcurrency }, () => new Worker(URL.createObjectURL(new Blob([script]))))
  const ask = (worker, slices) => new Promise((resolve) => Object.assign(worker, { onmessage: resolve }).postMessage(slices))
  await Promise.all(workers.map((worker) => ask(worker, [])))
  const size = 4 << 20
  const slices = Array.from({ length: Math.ceil(file().size / size) }, (_, at) => file().slice(at * size, (at + 1) * size))
  const [ms] = await timed(() => Promise.all(workers.map((worker, lane) => ask(worker, slices.filter((_, at) => at % workers.length === lane)))))
  return { ms }
}

globalThis.peers = { arquero, duck, read }
