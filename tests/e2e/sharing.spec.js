import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { READER, SWEEP_COLUMNS, clickhouseProgram, startClickhouse, verdictsIn } from '../support/clickhouse.js'
import { file, revisionsOf, sweep } from '../support/data.js'
import { ROOT, serve } from '../support/server.js'
import { expect, matmul, test } from './app.js'

const small = file('matmul.jsonl', sweep('--revisions=2', '--repeats=1', '--machines=1', '--inner-sizes=1024,4096'))
const ELSEWHERE = { timezoneId: 'America/Los_Angeles' }
const CORS = { 'Access-Control-Allow-Origin': '*' }

async function expectSame(app, other) {
  expect(await other.view()).toEqual(await app.view())
  expect(await other.export('Summary CSV')).toEqual(await app.export('Summary CSV'))
}

test('a link with data shows the same view elsewhere, and never reaches the address bar', async ({ app, fresh }) => {
  await (await app.pick(small)).choose('metric', 'tflops')
  const link = await app.copy('Copy link with data')
  await expect(app.notes).toContainText(`${link.length.toLocaleString('en')} characters long. Anyone who has it has the numbers`)
  expect(app.page.url()).not.toContain('pack=')
  await expectSame(app, await (await fresh(ELSEWHERE)).open(link))
  await expect((await (await fresh()).open(link.slice(0, -200))).alert).toContainText('cut short or damaged')
})

test('data too large for a link is offered as the selection', async ({ app, fresh }) => {
  await (await app.pick(matmul)).menu('Share', 'Copy link with data')
  await app.click('Copy the current selection only')
  const other = await (await fresh(ELSEWHERE)).open(await app.clipboard())
  expect((await other.view()).charts[0]).toEqual((await app.view()).charts[0])
})

test('a link notices a file that differs', async ({ app, fresh }) => {
  const other = await (await fresh()).open(await (await app.pick(small)).copy('Copy link'))
  await expect((await other.pick(matmul)).notes.first()).toContainText('matmul.jsonl differs from the file that this link was made from')
})

test('the HTML file works offline from disk, and can export itself again', async ({ app, fresh }, { outputDir }) => {
  await (await app.pick(matmul)).click('History')
  mkdirSync(outputDir, { recursive: true })
  let source = app
  for (const name of ['first.html', 'second.html']) {
    writeFileSync(`${outputDir}/${name}`, await source.export('HTML file with app, data and view'))
    source = await (await fresh({ ...ELSEWHERE, offline: true })).open(pathToFileURL(`${outputDir}/${name}`).href)
    await expectSame(app, source)
  }
})

test('data addresses: the page\'s origin at once, another after a click, and each failure by its cause', async ({ app, fresh }) => {
  const requests = []
  const routes = {
    '/matmul.jsonl': (response, request) => requests.push(request.headers) && response.writeHead(200, CORS).end(small.buffer),
    '/closed.jsonl': (response) => response.end(small.buffer),
    '/cut.jsonl': (response) => response.writeHead(200, { 'Content-Length': 1e7 }).write(small.buffer, () => setTimeout(() => response.destroy(), 100)),
    '/slow.jsonl': (response) => response.writeHead(200).write(small.buffer),
    '/away.jsonl': (response) => response.writeHead(302, { Location: `${other.origin}/matmul.jsonl` }).end(),
  }
  const [home, other] = [await serve(routes), await serve(routes)]
  const open = async (address) => {
    const app = await fresh(ELSEWHERE)
    await app.page.context().addCookies([{ name: 'secret', value: '1', url: home.origin }])
    return app.open(`${home.url}#v=1&data=${address}`)
  }
  for (const [address, cause] of [['/none.jsonl', '404'], ['/cut.jsonl', 'the connection broke'], ['/away.jsonl', 'could not be reached'], ['file:///x', 'only http'], [home.origin.replace('//', '//a:b@'), 'password']]) {
    const failed = await open(address)
    await expect(failed.alert).toContainText(cause)
    await expect(failed.status).toContainText('No data')
  }
  await expect((await (await open(`${other.origin}/closed.jsonl`)).click('Load it')).alert).toContainText('CORS')
  const foreign = await open(`${other.origin}/matmul.jsonl`)
  await expect(foreign.page.getByRole('alertdialog')).toContainText(other.origin)
  expect(requests).toEqual([])
  await app.pick(small)
  await expectSame(app, await foreign.click('Load it'))
  await expectSame(app, await open('/matmul.jsonl'))
  expect(requests.map(({ cookie }) => cookie)).toEqual([undefined, undefined])

  const slow = await fresh()
  await slow.page.goto(`${home.url}#data=/slow.jsonl`)
  await expect((await slow.click('Cancel')).status).toContainText('No data')
  for (const server of [home, other]) server.close()
})

test('datasets.json offers files and opens one at the start', async ({ fresh }) => {
  const datasets = [{ name: 'Nightly', files: ['runs/matmul.jsonl'], view: 'view=compare' }]
  const site = await serve({
    '/some/path/datasets.json': (response) => response.end(JSON.stringify({ datasets })),
    '/some/path/runs/matmul.jsonl': (response) => response.end(small.buffer),
  })
  const app = await (await (await fresh()).open(site.url)).click('Nightly')
  expect(app.parameters).toMatchObject({ view: 'compare', data: 'runs/matmul.jsonl' })
  datasets[0].open = true
  await expectSame(app, await (await fresh()).open(site.url))
  site.close()
})

test('a reload keeps the work, and a workspace can be forgotten', async ({ app, site }) => {
  await (await app.pick(small)).tick('impl', 'tiled')
  const before = await app.view()
  await app.page.reload()
  expect(await (await app.settled()).view()).toEqual(before)
  await (await app.open(site.url)).click('matmul.jsonl')
  expect(await app.view()).toEqual(before)
  await (await app.open(site.url)).click('Forget matmul.jsonl')
  await expect(app.page.getByText('Recent')).toHaveCount(0)
  const stored = () => new Promise((resolve) => (indexedDB.open('benchscope').onsuccess = ({ target }) => (target.result.transaction('files').objectStore('files').count().onsuccess = ({ target }) => resolve(target.result))))
  expect(await app.page.evaluate(stored)).toBe(0)
})

test('a workspace stored in version 1 opens', async ({ app, site }) => {
  const [record, text] = ['workspace.json', 'matmul.jsonl'].map((name) => readFileSync(`${ROOT}/tests/fixtures/v1/${name}`, 'utf8'))
  const store = ([record, text]) =>
    new Promise((resolve) => {
      indexedDB.open('benchscope', 1).onsuccess = ({ target }) => {
        const [transaction, { hash }] = [target.result.transaction(['files', 'workspaces'], 'readwrite'), JSON.parse(record).files[0]]
        transaction.objectStore('files').put(new Blob([text]), hash)
        transaction.objectStore('workspaces').put(record, hash)
        transaction.oncomplete = () => resolve()
      }
    })
  await app.page.evaluate(store, [record, text])
  await (await app.open(site.url)).click('matmul.jsonl')
  await expect(app.panel('headline')).toContainText('94e8273 against 5cd8ea4')
})

for (const [state, script] of [
  ['absent', () => Object.defineProperty(globalThis, 'indexedDB', { value: undefined })],
  ['full', () => (IDBObjectStore.prototype.put = () => { throw new DOMException('full', 'QuotaExceededError') })],
]) {
  test(`${state} storage blocks no load, and says so`, async ({ fresh, site }) => {
    const app = await fresh()
    await app.page.addInitScript(script)
    await expect((await (await app.open(site.url)).pick(small)).status).toContainText('800 measurements')
    await expect(app.notes).toContainText('Nothing was saved')
  })
}

test('ClickHouse: two revisions give the verdicts of the file, and an error after a 200 fails the load', async ({ app, fresh, site }) => {
  test.skip(!clickhouseProgram, 'clickhouse-server is not installed')
  const server = await startClickhouse()
  const connect = async (table, password = READER.password) => {
    const app = await (await (await fresh()).open(site.url)).click('load from ClickHouse')
    for (const [label, text] of Object.entries({ Address: server.address, Table: table, User: READER.user, Password: password })) await app.page.getByLabel(label).fill(text)
    return app.click('Connect')
  }
  try {
    await server.query(`CREATE TABLE matmul (${SWEEP_COLUMNS}) ENGINE = Log`)
    await server.query('INSERT INTO matmul FORMAT JSONEachRow', matmul.buffer)
    const [base, next] = revisionsOf(matmul.buffer).slice(2)
    const remote = await connect('matmul')
    for (const revision of [base, next]) await remote.page.getByRole('checkbox', { name: revision }).check()
    await (await remote.click('Load selection')).click('Compare')
    await expect(remote.status).toContainText('4,800 measurements')
    await (await app.open(`${site.url}#view=compare&base=${base}&new=${next}`)).pick(matmul)
    expect(verdictsIn(await remote.export('Comparison CSV'))).toEqual(verdictsIn(await app.export('Comparison CSV')))
    expect(await remote.copy('Copy link')).not.toContain(READER.user)

    await server.query("CREATE VIEW `odd``name` AS SELECT 'it\\'s' AS benchmark, toDateTime(1767311940 + number * 60) AS ts, number + 1 AS m, 1.5 AS time_ms FROM numbers(2)")
    const odd = await connect('odd`name')
    await odd.page.getByRole('checkbox', { name: "it's" }).check()
    await odd.page.getByLabel('Last day').fill('2026-01-01')
    await (await odd.click('Load selection')).click('Data')
    await expect(odd.panel('measurements').getByRole('row')).toHaveText([/source/, /2026-01-01 23:59:00/])

    await server.query('CREATE VIEW failing AS SELECT number AS m, 1.5 + throwIf(number = 900000) AS time_ms FROM numbers(1000000)')
    const failing = await connect('failing')
    const statuses = []
    failing.page.on('response', (response) => response.request().method() === 'POST' && statuses.push(response.status()))
    await expect((await failing.click('Load selection')).alert).toContainText('DB::Exception')
    expect(statuses).toEqual([200])
    await expect(failing.status).toContainText('No data')
    await expect((await connect('matmul', 'wrong')).alert).toContainText('ClickHouse was not read')
  } finally {
    await server.stop()
  }
})
