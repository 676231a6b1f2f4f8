import { READER, SWEEP_COLUMNS, clickhouseProgram, hasChdb, startChdb, startClickhouse, verdictsIn } from '../support/clickhouse.js'
import { revisionsOf } from '../support/data.js'
import { expect, matmul, test } from './app.js'

/** Fills in the form. `app.addresses` has the address of each request from then on. */
async function connect(app, { address }, table, { user = '', password = '', inAddress = false } = {}) {
  app.addresses = []
  app.page.on('request', (request) => app.addresses.push(request.url()))
  await app.click(/(load|Add) from ClickHouse/)
  for (const [label, text] of Object.entries({ Address: address, Table: table, User: user, Password: password })) await app.page.getByLabel(label, { exact: true }).fill(text)
  await app.page.getByLabel('Send the credentials').setChecked(inAddress)
  return app.click('Connect')
}

async function loadRevisions(app, revisions) {
  for (const revision of revisions) await app.page.getByRole('region', { name: 'ClickHouse' }).getByRole('checkbox', { name: revision }).check()
  return app.click('Load selection')
}

/** Of two rows a minute apart, the day's filter keeps the first, whatever the date's type. */
async function expectDatesAndPadding(server, blank, more = '') {
  const seconds = '1767311940 + number * 60'
  const dates = [`toDateTime(${seconds})`, `toUInt32(${seconds})`, `toUInt64((${seconds}) * 1000)`, `concat(replaceOne(toString(toDateTime(${seconds}), 'UTC'), ' ', 'T'), 'Z')`]
  for (const [at, date] of dates.entries()) {
    await server.query(`CREATE VIEW \`odd\`\`${at}\` AS SELECT toFixedString('it\\'s', 8) AS benchmark, ${more} ${date} AS timestamp, number + 1 AS m, 1.5 AS time_ms FROM numbers(2)`)
    const app = await connect(await blank(), server, `odd\`${at}`)
    await expect(app.page.getByText('2 rows, from 2026-01-01 to 2026-01-02')).toBeVisible()
    await app.page.getByLabel('Last day').fill('2026-01-01')
    await (await loadRevisions(app, ["it's"])).click('Data')
    await expect(app.panel('measurements').getByRole('row')).toHaveText([/source/, /2026-01-01 23:59:00/])
    expect(await app.export('Summary CSV')).toContain("\nit's,")
  }
}

test.describe('an old server', () => {
  test.skip(!clickhouseProgram, 'clickhouse-server is not installed')
  const login = { ...READER, inAddress: true }
  let server
  test.beforeAll(async () => {
    server = await startClickhouse()
    await server.query(`CREATE TABLE matmul (${SWEEP_COLUMNS}) ENGINE = Log`)
    await server.query('INSERT INTO matmul FORMAT JSONEachRow', matmul.buffer)
  })
  test.afterAll(() => server.stop())

  test('overlapping selections give each row once, and the verdicts of the file', async ({ app, blank, site }) => {
    const [first, base, next] = revisionsOf(matmul.buffer).slice(1)
    const remote = await loadRevisions(await connect(await blank(), server, 'matmul', login), [first, base])
    await expect(remote.status).toContainText('4,800 measurements')
    await loadRevisions(await connect(await remote.click('Data'), server, 'matmul', login), [base, next])
    await expect((await remote.click('Compare')).status).toContainText('7,200 measurements')
    await (await app.open(`${site.url}#view=compare&base=${base}&new=${next}`)).pick(matmul)
    expect(verdictsIn(await remote.export('Comparison CSV'))).toEqual(verdictsIn(await app.export('Comparison CSV')))
    expect(await remote.copy('Copy link')).not.toMatch(new RegExp(`${READER.user}|${new URL(server.address).port}/`))
  })

  test('credentials stay out of the address until the user says so, however often Connect is pressed', async ({ app }) => {
    await connect(app, server, 'matmul', READER)
    for (let presses = 0; presses < 7; presses++) await expect((await app.click('Connect')).alert).toContainText('in the address')
    expect(app.addresses.filter((address) => address.includes('password'))).toEqual([])
    await app.page.getByLabel('Send the credentials').check()
    await expect((await app.click('Connect')).page.getByText('14,400 rows')).toBeVisible()
  })

  test('a wrong password is named, and a read-only account works', async ({ blank }) => {
    await expect((await connect(await blank(), server, 'matmul', { ...login, password: 'wrong' })).alert).toContainText('password may be wrong')
    const locked = await connect(await blank(), server, 'matmul', { user: 'locked', password: 'secret', inAddress: true })
    await expect((await locked.click('Load selection')).status).toContainText('14,400 measurements')
  })

  test('dates of any type, and padded text', ({ blank }) => expectDatesAndPadding(server, blank))

  test('an error after a 200 fails the load', async ({ app }) => {
    await server.query('CREATE VIEW failing AS SELECT number AS m, 1.5 + throwIf(number = 900000) AS time_ms FROM numbers(1000000)')
    await connect(app, server, 'failing')
    const statuses = []
    app.page.on('response', (response) => response.request().method() === 'POST' && statuses.push(response.status()))
    await expect((await app.click('Load selection')).alert).toContainText('DB::Exception')
    expect(statuses).toEqual([200])
    await expect(app.status).toContainText('No data')
  })
})

test.describe('a current engine', () => {
  test.skip(!hasChdb, 'chdb is not installed')
  let server
  test.beforeAll(async () => {
    server = await startChdb()
    await server.query('CREATE VIEW sweep AS SELECT number + 1 AS m, 1.5 AS time_ms FROM numbers(3)')
  })
  test.afterAll(() => server.stop())

  test('credentials travel in headers, also for a slow server, a Cyrillic password and a read-only account', async ({ blank }) => {
    for (const [user, password] of [['slow', 'secret'], ['reader', 'пароль'], ['locked', 'secret']]) {
      const app = await connect(await blank(), server, 'sweep', { user, password })
      await expect((await app.click('Load selection')).status).toContainText('3 measurements')
      expect(app.addresses.filter((address) => /user=|password=/.test(address))).toEqual([])
    }
    await expect((await connect(await blank(), server, 'sweep', { user: 'reader', password: 'x' })).alert).toContainText('Authentication failed')
  })

  test('dates of any type, padded text, and a time in a tuple', ({ blank }) => expectDatesAndPadding(server, blank, 'tuple(toDateTime(0), 1) AS extra,'))
})
