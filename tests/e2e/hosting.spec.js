import { gzipSync } from 'node:zlib'
import { file } from '../support/data.js'
import { serve } from '../support/server.js'
import { expect, test } from './app.js'

const night = (day) => `{"date":"2026-03-0${day}","rev":"r${day}","m":1,"time_ms":${day}.125}\n`
const listing = (...files) => JSON.stringify({ datasets: [{ name: 'Nightly', files, open: true }] })

test('a caching host that compresses shows each new night after a reload', async ({ fresh }) => {
  const contents = { 'datasets.json': listing('a.jsonl'), 'a.jsonl': night(1), 'b.jsonl': night(3) }
  const cached = (name) => [`/some/path/${name}`, (response) => response.writeHead(200, { 'Cache-Control': 'max-age=36000', 'Content-Encoding': 'gzip' }).end(gzipSync(contents[name]))]
  const site = await serve(Object.fromEntries(Object.keys(contents).map(cached)))
  const app = await (await fresh()).open(site.url)
  await expect(app.status).toContainText('1 measurement')
  contents['a.jsonl'] += night(2)
  await app.page.reload()
  await expect(app.status).toContainText('2 measurements')
  contents['datasets.json'] = listing('a.jsonl', 'b.jsonl')
  await expect((await app.open(site.url)).status).toContainText('3 measurements')
  site.close()
})

test('an appended gzip file is read whole, or the page says why it may not be', async ({ fresh }) => {
  const parts = Buffer.concat([1, 2].map((day) => gzipSync(night(day))))
  const site = await serve({ '/plain.jsonl.gz': (response) => response.end(parts), '/encoded.jsonl.gz': (response) => response.writeHead(200, { 'Content-Encoding': 'gzip' }).end(parts) })
  await expect((await (await fresh()).open(`${site.url}#data=/plain.jsonl.gz`)).status).toContainText('2 measurements')
  await expect((await (await fresh()).open(`${site.url}#data=/encoded.jsonl.gz`)).notes).toContainText('publish it uncompressed')
  site.close()
})

test('a site behind a cookie or basic auth opens its data and exports itself', async ({ fresh }) => {
  const routes = { '/some/path/datasets.json': (response) => response.end(listing('a.jsonl')), '/some/path/a.jsonl': (response) => response.end(night(1)) }
  const site = await serve(routes, ({ cookie, authorization }) => cookie === 'login=1' || authorization === `Basic ${btoa('name:secret')}`)
  const [withCookie, withPassword] = [await fresh(), await fresh()]
  await withCookie.page.context().addCookies([{ name: 'login', value: '1', url: site.origin }])
  for (const app of [await withCookie.open(site.url), await withPassword.open(site.url.replace('//', '//name:secret@'))]) {
    await expect(app.status).toContainText('1 measurement')
    expect(await app.export('HTML file with app, data and view')).toContain('id="manifest"')
    expect(await app.copy('Copy link')).not.toContain('secret')
  }
  site.close()
})

test('without a clipboard, the link stays on the page, selected', async ({ app }) => {
  await app.page.evaluate(() => Object.defineProperty(navigator, 'clipboard', { value: undefined }))
  await (await (await app.pick(file('a.jsonl', night(1)))).menu('Share', 'Copy link')).click('Copy')
  await expect(app.page.getByRole('alertdialog')).toContainText('Ctrl+C')
  await expect.poll(() => app.page.evaluate(() => document.activeElement.value?.slice(document.activeElement.selectionStart, document.activeElement.selectionEnd))).toBe(app.page.url())
})

test('a stalled download keeps its progress and its Cancel while a dropped file loads', async ({ fresh }) => {
  const site = await serve({ '/slow.jsonl': (response) => response.writeHead(200).write(night(1)) })
  const app = await fresh()
  await app.page.goto(`${site.url}#data=/slow.jsonl`)
  await app.page.setInputFiles('input[type=file]', file('a.jsonl', night(2)))
  await expect(app.status).toContainText('1 measurement')
  await expect(app.page.getByText('Fetching slow.jsonl')).toBeVisible()
  await expect((await app.click('Cancel')).status).toContainText('1 measurement')
  site.close()
})
