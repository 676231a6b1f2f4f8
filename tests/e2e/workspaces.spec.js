import { readFileSync } from 'node:fs'
import { file } from '../support/data.js'
import { ROOT } from '../support/server.js'
import { App, expect, test } from './app.js'

const results = (name, time) => file(name, `m,time_ms\n1,${time}.5\n2,${time}.75\n`)
const nights = (from, to) => Array.from({ length: to - from }, (_, at) => results(`night-${from + at}.csv`, from + at))

const stored = (app, store) =>
  app.page.evaluate((store) => new Promise((resolve) => (indexedDB.open('benchscope').onsuccess = ({ target }) => (target.result.transaction(store).objectStore(store).count().onsuccess = ({ target }) => resolve(target.result)))), store)

async function reload(app) {
  await app.page.reload()
  return app.settled()
}

test('a reload keeps the work; New, Recent, a name, Undo and Forget', async ({ app }) => {
  await (await app.pick(...nights(1, 4))).click('Explore')
  await expect(app.page.getByText('3 files were read as 1 benchmark in 3 revisions.')).toBeVisible()
  const before = await app.view()
  expect(await (await reload(app)).view()).toEqual(before)

  await (await app.click('Recent')).page.getByLabel('Name of the open workspace').fill('Tuning')
  await app.page.keyboard.press('Enter')
  await expect((await app.click('New')).status).toContainText('No data')
  expect(await (await app.click('Tuning')).view()).toEqual(before)

  await (await app.click('Data')).click('Remove night-1.csv')
  await expect(app.status).toContainText('4 measurements')
  await expect((await app.click('Undo')).status).toContainText('6 measurements')
  await (await app.click('Remove night-2.csv')).click('Recent')
  await expect((await app.click('Forget Tuning')).status).toContainText('No data')
  expect([await stored(app, 'files'), await stored(app, 'workspaces')]).toEqual([0, 0])
})

test('a pasted link with data opens alone, and Back returns', async ({ app, blank }) => {
  const link = await (await (await blank()).pick(results('mm.csv', 30))).copy('Copy link with data')
  const before = await (await app.pick(results('mm.csv', 10))).export('Summary CSV')
  await app.page.goto(link)
  await expect(app.page).toHaveURL(/file=mm\.csv:\w+$/)
  expect(await (await app.settled()).export('Summary CSV')).toContain(',1,30.5,')
  await app.page.goBack()
  await expect.poll(async () => (await app.settled()).export('Summary CSV')).toEqual(before)
})

test('two tabs keep their own files', async ({ app }) => {
  await app.pick(...nights(0, 60))
  await expect.poll(() => stored(app, 'files')).toBe(60)
  const other = await new App(await app.page.context().newPage()).open(app.page.url())
  await expect((await other.pick(...nights(60, 160))).status).toContainText('320 measurements')
  await expect.poll(() => stored(app, 'files')).toBe(160)
  await expect((await reload(app)).status).toContainText('120 measurements')
  await expect((await reload(other)).status).toContainText('320 measurements')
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
  await expect.poll(() => app.page.evaluate(async () => (await indexedDB.databases()).length)).toBe(1)
  await app.page.evaluate(store, [record, text])
  await (await app.open(site.url)).click('matmul.jsonl')
  await expect(app.panel('headline')).toContainText('94e8273 against 5cd8ea4')
  expect(await stored(await app.pick(results('mm.csv', 1)), 'workspaces')).toBe(1)
})

test('without storage, a load works and the address keeps the data of a link', async ({ app, fresh }) => {
  const other = await fresh()
  await other.page.addInitScript(() => Object.defineProperty(globalThis, 'indexedDB', { value: undefined }))
  await other.open(await (await app.pick(results('mm.csv', 1))).copy('Copy link with data'))
  await expect(other.notes).toContainText('Nothing was saved')
  await expect((await reload(other)).status).toContainText('2 measurements')
})

test('full storage blocks no load, and lets the user choose what to forget', async ({ app }) => {
  await (await app.pick(results('old.csv', 1))).click('New')
  await expect.poll(() => stored(app, 'files')).toBe(1)
  await app.page.evaluate(() => {
    const { put, delete: remove } = IDBObjectStore.prototype
    IDBObjectStore.prototype.put = function (value, key) {
      if (value instanceof Blob) throw new DOMException('full', 'QuotaExceededError')
      return put.call(this, value, key)
    }
    IDBObjectStore.prototype.delete = function (key) {
      IDBObjectStore.prototype.put = put
      return remove.call(this, key)
    }
  })
  await expect((await app.pick(results('new.csv', 2))).notes).toContainText('storage is full')
  expect(await stored(app, 'workspaces')).toBe(1)
  await app.click('Forget old.csv')
  expect(await (await reload(app)).export('Summary CSV')).toContain(',2.5,')
})
