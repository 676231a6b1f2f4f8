// Times the release build through the page, from the event that starts a piece of work to the frame that shows it.
import { createReadStream } from 'node:fs'
import { finished } from 'node:stream/promises'
import { chromium } from '@playwright/test'
import { launchOptions } from '../support/browsers.js'

export const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1]
export const median = (values) => quantile(values, 0.5)

/** Runs in the page. `globalThis.timing` then resolves to the time until the last frame before `<main>` is idle. */
function instrument() {
  globalThis.longest = 0
  new PerformanceObserver((list) => {
    for (const task of list.getEntries()) globalThis.longest = Math.max(globalThis.longest, task.duration)
  }).observe({ type: 'longtask' })
  // A message posted in a frame's callback arrives once that frame has been painted.
  let painted = 0
  const [request, channel] = [requestAnimationFrame, new MessageChannel()]
  channel.port1.onmessage = () => (painted = performance.now())
  globalThis.requestAnimationFrame = (callback) =>
    request((time) => {
      channel.port2.postMessage(null)
      callback(time)
    })
  globalThis.untilPainted = (start = performance.now()) =>
    new Promise((resolve) => {
      const main = document.querySelector('main')
      const observer = new MutationObserver(() => {
        if (main.ariaBusy === 'true') return
        observer.disconnect()
        resolve((painted > start ? painted : performance.now()) - start)
      })
      observer.observe(main, { attributeFilter: ['aria-busy'] })
    })
  addEventListener('change', ({ target }) => target.type === 'file' && (globalThis.timing = globalThis.untilPainted()), true)
  // How long each message to a worker waited for its reply. The last is a query; after a load, the one before it
  // is the step that joins the parts and infers the roles.
  globalThis.replies = []
  const post = Worker.prototype.postMessage
  Worker.prototype.postMessage = function (...message) {
    const start = performance.now()
    this.addEventListener('message', (event) => globalThis.replies.push(event.timeStamp - start), { once: true })
    post.apply(this, message)
  }
}

/** Gives `use` a page in a browser of its own, so that no run warms another. */
export async function withPage(url, use, prepare = () => {}) {
  const browser = await chromium.launch(launchOptions)
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } })
    page.setDefaultTimeout(300_000)
    await page.addInitScript(instrument)
    await page.addInitScript(prepare)
    await page.goto(url)
    // As long as a hand takes to reach for a file. It also lets the browser finish starting.
    await page.waitForTimeout(1500)
    return await use(page, browser)
  } finally {
    await browser.close()
  }
}

/** Reads the files first, so that no run pays for the disk where another finds them in the system's cache. */
export async function pick(page, files) {
  for (const path of [files].flat()) await finished(createReadStream(path, { highWaterMark: 1 << 20 }).resume())
  await page.setInputFiles('input[type=file]', files)
}

export async function drop(page, files) {
  await page.evaluate(() => (globalThis.longest = 0))
  await pick(page, files)
  const ms = await page.evaluate(() => globalThis.timing)
  if (await page.getByRole('alert').count()) throw new Error(await page.getByRole('alert').innerText())
  return ms
}

/** Clicks the first match of a selector, gives a select or a field a value, or presses `{ key }` on it. */
export function act(page, selector, value) {
  return page.evaluate(
    async ([selector, value]) => {
      // Ten changes a second, falling anywhere within a frame.
      await new Promise((resolve) => setTimeout(resolve, 100 + Math.random() * 17))
      const [element, painted] = [document.querySelector(selector), globalThis.untilPainted()]
      if (value === undefined) element.click()
      else if (value.key) element.dispatchEvent(new KeyboardEvent('keydown', { ...value, bubbles: true }))
      else Object.assign(element, { value }).dispatchEvent(new Event('change', { bubbles: true }))
      return painted
    },
    [selector, value],
  )
}

/** Changes some parameters of the link. */
export function navigate(page, parameters) {
  return page.evaluate((parameters) => {
    const painted = globalThis.untilPainted()
    location.hash = `v=1&${parameters}`
    return painted
  }, parameters)
}
