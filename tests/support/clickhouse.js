// Real ClickHouse servers on loopback: the system's, and a current engine from chdb.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { onPath } from './browsers.js'
import { ROOT } from './server.js'

export const clickhouseProgram = onPath('clickhouse-server')
const PYTHON = join(ROOT, '.tools/python/bin/python')
export const hasChdb = existsSync(PYTHON)
export const READER = { user: 'reader', password: 'p&ss word' }

export const SWEEP_COLUMNS =
  'date Date, host String, hardware String, rev String, impl String, dtype String, m UInt64, k UInt64, n UInt64, ' +
  'latency_us Float64, tflops Float64, bandwidth_gbps Float64, peak_mem_mb Float64'

/** A Comparison CSV with its fractions rounded, since the server reads some of the numbers it is given a bit off. */
export const verdictsIn = (csv) => csv.replace(/(?<=,)[\d.]+(e-\d+)?(?=,)/g, (number) => Number(number).toPrecision(8))

async function freePort() {
  const server = createServer()
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return port
}

export async function startChdb() {
  const child = spawn(PYTHON, [join(import.meta.dirname, 'chdb_server.py')], { stdio: ['ignore', 'pipe', 'inherit'] })
  const address = `http://127.0.0.1:${Number(String(await once(child.stdout, 'data')))}/`
  const query = async (sql) => {
    const response = await fetch(address, { method: 'POST', body: sql })
    if (!response.ok) throw new Error(await response.text())
  }
  return { address, query, stop: () => child.kill('SIGKILL') }
}

export async function startClickhouse() {
  const [folder, port] = [mkdtempSync(join(tmpdir(), 'benchscope-')), await freePort()]
  const user = (name, password, profile = 'default') =>
    `<${name}><password>${password}</password><networks><ip>127.0.0.1</ip></networks><profile>${profile}</profile><quota>default</quota></${name}>`
  const config = `<yandex>
    <logger><level>error</level><console>1</console></logger><timezone>Asia/Tokyo</timezone>
    <listen_host>127.0.0.1</listen_host><http_port>${port}</http_port><path>${folder}/data/</path>
    <mark_cache_size>5368709120</mark_cache_size><users_config>${folder}/config.xml</users_config>
    <profiles><default/><locked><readonly>1</readonly><add_http_cors_header>1</add_http_cors_header></locked></profiles><quotas><default/></quotas>
    <users>${user('default', '')}${user('locked', 'secret', 'locked')}${user(READER.user, READER.password.replace('&', '&amp;'))}</users></yandex>`
  writeFileSync(join(folder, 'config.xml'), config)
  const child = spawn(clickhouseProgram, [`--config-file=${folder}/config.xml`], { cwd: folder, stdio: 'ignore' })
  const address = `http://127.0.0.1:${port}/`
  const query = async (sql, body) => {
    const response = await fetch(`${address}?query=${encodeURIComponent(sql)}`, { method: 'POST', body, duplex: 'half' })
    const text = await response.text()
    if (!response.ok) throw new Error(text)
    return text
  }
  const stop = async () => {
    if (child.kill('SIGKILL')) await once(child, 'exit')
    rmSync(folder, { recursive: true, force: true })
  }
  for (let tries = 0; tries < 100; tries++) {
    if (await query('SELECT 1').catch(() => sleep(200))) return { address, query, stop }
  }
  await stop()
  throw new Error('ClickHouse did not start')
}
