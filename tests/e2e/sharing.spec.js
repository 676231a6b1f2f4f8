import { mkdirSync, writeFileSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { file, sweep } from '../support/data.js'
import { serve } from '../support/server.js'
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
  await expect(app.page.getByRole('alertdialog')).toContainText(/The current selection holds \d+ of the 14,400 measurements/)
  await app.click('Copy the current selection only')
  const other = await (await fresh(ELSEWHERE)).open(await app.clipboard())
  expect((await other.view()).charts[0]).toEqual((await app.view()).charts[0])
})

test('a link too long for a chat says so', async ({ app }) => {
  await (await app.pick(file('mm.jsonl', sweep('--revisions=3', '--repeats=2', '--inner-sizes=1024,4096')))).copy('Copy link with data')
  await expect(app.notes).toContainText('Chat programs cut a link this long')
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
  await source.menu('Share', 'Copy link')
  await expect(source.page.getByText('It points to a file on this computer')).toBeVisible()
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
  expect(requests.map(({ cookie }) => cookie)).toEqual([undefined, 'secret=1'])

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
