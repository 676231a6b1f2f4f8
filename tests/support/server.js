// A static host on loopback, like any that Benchscope may be copied to.
import { once } from 'node:events'
import { createReadStream, existsSync, statSync } from 'node:fs'
import { createServer } from 'node:http'
import { extname, join, resolve } from 'node:path'

export const ROOT = resolve(import.meta.dirname, '../..')
export const CORPUS = resolve(ROOT, '../shared/corpus')

const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.wasm': 'application/wasm',
  '.svg': 'image/svg+xml',
}

/**
 * Serves `dist/` under a sub-path. Each entry of `routes` maps a path to a function that answers it, or a prefix
 * ending in a slash to a folder. `admits` is given each request's headers.
 */
export async function serve(routes = {}, admits = () => true) {
  const folders = { '/some/path/': process.env.DIST ?? join(ROOT, 'dist'), ...routes }
  const server = createServer((request, response) => {
    if (!admits(request.headers)) return response.writeHead(401, { 'WWW-Authenticate': 'Basic realm="results"' }).end()
    const path = new URL(request.url, 'http://localhost').pathname
    if (typeof routes[path] === 'function') return routes[path](response, request)
    const prefix = Object.keys(folders).find((start) => start.endsWith('/') && path.startsWith(start))
    const file = prefix && join(folders[prefix], path.slice(prefix.length) || 'index.html')
    if (!file || !existsSync(file)) return response.writeHead(404).end()
    response.writeHead(200, { 'Content-Type': TYPES[extname(file)] ?? 'text/plain', 'Content-Length': statSync(file).size })
    createReadStream(file).pipe(response)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const origin = `http://127.0.0.1:${server.address().port}`
  const close = () => {
    server.closeAllConnections()
    server.close()
  }
  return { origin, url: `${origin}/some/path/`, close }
}
