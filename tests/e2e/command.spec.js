// The command and the page share an engine, so they give the same bytes.
import { execFileSync } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { COMMAND, file, sweep } from '../support/data.js'
import { expect, matmul, test } from './app.js'

const benchscope = (...parameters) => String(execFileSync(COMMAND, parameters, { maxBuffer: 2 ** 30, stdio: 'pipe' }))

function save({ name, buffer }, { outputDir }) {
  mkdirSync(outputDir, { recursive: true })
  writeFileSync(`${outputDir}/${name}`, buffer)
  return `${outputDir}/${name}`
}

test('a file of several slices has the same summary, and the link repeats a comparison', async ({ app }, info) => {
  const large = file('matmul.jsonl', sweep('--revisions=6', '--repeats=3'))
  expect(large.buffer.length).toBeGreaterThan(2 * 2 ** 23)
  const path = save(large, info)
  await app.pick(path)
  expect(benchscope('summary', path) === (await app.export('Summary CSV'))).toBe(true)

  await app.page.evaluate(() => (location.hash = 'view=compare&threshold=5&metric=tflops&tag.dtype=fp16&role.n=tag'))
  await expect(app.page).toHaveURL(/base=/)
  await app.settled()
  const view = ['--view', await app.copy('Copy link')]
  expect(benchscope('compare', path, '--format', 'csv', ...view) === (await app.export('Comparison CSV'))).toBe(true)
  expect(benchscope('summary', path, ...view) === (await app.export('Filtered summary CSV'))).toBe(true)
  expect(benchscope('compare', path, '--format', 'markdown', ...view)).toBe(await app.export('Markdown for a pull request'))
})

test('the findings are those of the page', async ({ app }, info) => {
  await app.pick(matmul)
  const findings = JSON.parse(benchscope('findings', save(matmul, info), '--format', 'json'))
  expect(findings.length).toBeGreaterThan(2)
  for (const { text } of findings.slice(0, 3)) await expect(app.panel('findings')).toContainText(text)
})
