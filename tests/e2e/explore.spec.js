import { mkdirSync, writeFileSync } from 'node:fs'
import { file } from '../support/data.js'
import { expect, matmul, test } from './app.js'

test('drop, filter, click a cell, inspect, and see the same view from the link in a fresh profile', async ({ app, fresh }) => {
  await app.drop(matmul)
  await expect(app.status).toContainText('14,400 measurements')
  await app.tick('dtype', 'fp16')
  const { width } = await app.canvas('heatmap').boundingBox()
  await app.canvas('heatmap').click({ position: { x: width * 0.39, y: 40 } })
  await app.click('Inspect k scaling')
  expect(app.parameters).toMatchObject({ x: 'k', 'tag.dtype': 'fp16', 'axis.m': '16384', 'axis.n': '4096' })
  const link = await app.copy('Copy link')

  const other = await (await fresh({ timezoneId: 'Asia/Tokyo' })).open(link)
  await expect(other.notes).toContainText('This link needs matmul.jsonl')
  await other.pick(matmul)
  expect(await other.view()).toEqual(await app.view())
  expect(await other.export('Summary CSV')).toEqual(await app.export('Summary CSV'))
})

test('back, forward and a hand-edited fragment', async ({ app }) => {
  await app.pick(matmul)
  await app.choose('x', 'k')
  await app.page.goBack()
  await expect(app.panel('scaling').getByRole('heading')).toHaveText(/against m$/)
  await app.page.goForward()
  await expect(app.panel('scaling').getByRole('heading')).toHaveText(/against k$/)
  await app.page.evaluate(() => (location.hash = 'v=1&x=n&metric=tflops&xscale=cubic&colour=red'))
  await expect(app.panel('scaling').getByRole('heading')).toHaveText('tflops (TFLOP/s) against n')
  await expect(app.notes).toContainText(/“xscale” is not valid.*unknown parameter, “colour”/)
  await expect(app.page.getByRole('combobox', { name: 'x', exact: true })).toHaveValue('n')
})

test('a paint that ends between a hand edit and its event leaves the edit in place', async ({ fresh, site }) => {
  const app = await fresh()
  await app.page.addInitScript(() => addEventListener('hashchange', (event) => event.stopImmediatePropagation()))
  await (await app.open(site.url)).pick(matmul)
  await app.page.evaluate(() => (location.hash = 'v=1&x=n'))
  await app.tick('dtype', 'fp16')
  expect(app.parameters).toEqual({ v: '1', x: 'n' })
})

test('the keyboard moves through a chart, marks the other chart and opens the repeats', async ({ app }) => {
  await app.pick(matmul)
  await app.canvas('scaling').focus()
  await app.page.keyboard.press('ArrowRight')
  await app.page.keyboard.press('ArrowRight')
  await expect(app.page.getByRole('tooltip')).toContainText(/node-a · impl=naive · dtype=fp16m2latency.*3 repeats/)
  await expect(app.panel('scatter').locator('.marker')).toBeVisible()
  const { x, y, width } = await app.panel('scatter').locator('.marker').boundingBox()
  await app.page.keyboard.press('Enter')
  await expect(app.page.getByRole('dialog').getByRole('cell', { name: /^matmul.jsonl:\d+$/ })).toHaveCount(3)
  await app.page.keyboard.press('Escape')
  await expect(app.page.getByRole('dialog')).toHaveCount(0)
  await (await app.settled()).page.mouse.move(x + width / 2, y + width / 2)
  await expect(app.panel('scatter').getByRole('tooltip')).toContainText('m=2 · k=4096 · n=4096')
  await expect(app.panel('scaling').locator('.marker')).toBeVisible()
})

test('a drag filters on a range, and every chart has a table', async ({ app }) => {
  await app.pick(matmul)
  const { x, y, width } = await app.canvas('scaling').boundingBox()
  await app.page.mouse.move(x + width * 0.62, y + 60)
  await app.page.mouse.down()
  await app.page.mouse.move(x + width - 5, y + 60, { steps: 3 })
  await app.page.mouse.up()
  await app.settled()
  expect(app.parameters['axis.m']).toMatch(/^\d+\.\.16384$/)
  for (const id of ['scaling', 'heatmap', 'scatter']) {
    await app.panel(id).getByText('Table', { exact: true }).click()
    await expect(app.panel(id).getByRole('cell').nth(2)).toHaveText(/\d/)
  }
})

test('files come later, by paste or as a folder, and go again; bad ones change nothing', async ({ app }, { outputDir }) => {
  await app.pick(file('softmax.csv', 'n,time_ms\n1,2\noops\n2,3\n'))
  await expect(app.status).toContainText(/2 measurements.*1 line skipped/)
  await app.pick(file('notes.txt', 'hello'))
  await expect(app.alert).toContainText('notes.txt was not opened')
  await app.page.evaluate(() => {
    const clipboardData = new DataTransfer()
    clipboardData.setData('text/plain', 'm\ttime_ms\n1\t5\n')
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }))
  })
  await expect(app.status).toContainText('3 measurements')
  mkdirSync(`${outputDir}/runs/deep`, { recursive: true })
  for (let m = 1; m <= 120; m++) writeFileSync(`${outputDir}/runs/deep/norm-${m}.json`, JSON.stringify({ m, time_ms: m }))
  const session = await app.page.context().newCDPSession(app.page)
  const data = { items: [], files: [`${outputDir}/runs`], dragOperationsMask: 1 }
  for (const type of ['dragEnter', 'dragOver', 'drop']) await session.send('Input.dispatchDragEvent', { type, x: 600, y: 400, data })
  await expect(app.status).toContainText('123 measurements')
  await (await app.settled()).click('show')
  await expect(app.panel('report')).toContainText('softmax.csv:3: fewer cells than the header has')
  await app.click('Remove softmax.csv')
  await expect(app.status).toContainText('121 measurements')
})

test('a role changed in the Data view applies at once and is kept in the link', async ({ app }) => {
  await (await app.pick(matmul)).click('Data')
  await app.choose('Role of dtype', 'note')
  await expect(app.status).toContainText('400 configurations')
  expect(app.parameters['role.dtype']).toBe('note')
  await app.panel('measurements').getByRole('group').evaluate((table) => table.scrollTo(0, table.scrollHeight))
  await expect(app.panel('measurements').getByRole('row').last()).toContainText(/node-h.*tiled1638440964096/)
})

test('markup and formulas in a file stay text', async ({ app }) => {
  const markup = '<img src=x onerror=alert(1)>'
  const rows = ['a', 'b'].flatMap((rev) => [1, 2].flatMap((m) => ['=1+1', markup].map((tag) => ({ rev, shape: { [markup]: m }, tags: { tag }, metrics: { [markup]: rev === 'a' ? m : 2 * m } }))))
  await app.pick(file(`${markup}.jsonl`, rows.map((row) => JSON.stringify(row)).join('\n')))
  expect((await app.view()).charts.join()).not.toContain('<img')
  for (const view of ['History', 'Data', 'Compare']) {
    await app.click(view)
    await expect(app.page.locator('img')).toHaveCount(0)
  }
  expect(await app.export('Comparison CSV')).toContain(",'=1+1,")
  expect(await app.export('Markdown for a pull request')).not.toContain('<img')
  expect(await app.export('HTML file with app, data and view')).not.toContain(markup)
})
