// Starts the WebAssembly module: first in the page, and then in each worker, which runs this same script.
/* global wasm_bindgen */

if (typeof document === 'undefined') {
  const begin = ({ data: { glue, module } }) => {
    if (glue) importScripts(glue)
    wasm_bindgen.initSync({ module })
  }
  addEventListener('message', begin, { once: true })
  // The module's work runs in promises. The page hears of a failure, and restarts the worker, only through an error.
  addEventListener('unhandledrejection', ({ reason }) => reportError(reason))
} else {
  addEventListener('DOMContentLoaded', () => {
    start().catch((error) => {
      document.querySelector('.starting').textContent = `Benchscope could not start: ${error.message}`
    })
  })
}

async function start() {
  const [glue, boot] = ['glue', 'boot'].map((id) => document.getElementById(id))
  // An exported page holds its scripts and its module, where a hosted one links to them.
  const script = boot.src || URL.createObjectURL(new Blob([glue.text, ';', boot.text], { type: 'text/javascript' }))
  // A relative address would inherit a user and password from the page's, and `fetch` refuses those.
  const response = await fetch(Object.assign(new URL(glue.dataset.wasm, document.baseURI), { username: '', password: '' }))
  const isLabelled = response.headers.get('Content-Type') === 'application/wasm'
  const module = await (isLabelled ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer()))
  globalThis.benchscope = {
    spawn() {
      const worker = new Worker(script)
      worker.postMessage({ glue: glue.src, module })
      return worker
    },
  }
  await wasm_bindgen({ module_or_path: module })
}
