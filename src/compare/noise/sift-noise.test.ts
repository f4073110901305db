import { expect, test } from 'vitest';
import { compareLoads, formsOf } from '../../testing/sample-changes.ts';

const changes = async (...loads: string[]) => (await compareLoads(loads)).changes;
const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
/** Monday. */
const START = Date.UTC(2026, 2, 2, 9, 15, 20);
const at = (ms: number) => ({ savedAt: new Date(START + ms).toISOString() });

function compareAfter(ms: number, template: string, observed?: string[], from = 0) {
  const [before, after] = formsOf(template);
  return compareLoads(
    [
      [before, at(from)],
      [after, at(from + ms)],
    ],
    { observed },
  );
}

test.each([
  [MINUTE, '<p>{09:15|09:16}'],
  [HOUR, '<p>It is {9:15|10:15} am. The ferry leaves at 11:40.'],
  [4 * HOUR, '<p>{9:15 AM|1:15 PM}'],
  [HOUR, '<p>{٠٩:١٥|١٠:١٥}'],
  [DAY + HOUR, '<p>Updated {Monday 2|Tuesday 3} March 2026, {09:15|10:15}'],
  [DAY, '<p>Made {2026-03-02T09:15:19.120Z|2026-03-03T09:15:18.004Z}'],
  [HOUR, '<li>By Ann, {5 minutes|1 hour} ago'],
  [HOUR, '<li>By Ann, {5 mins|1 hr} ago'],
  [2 * DAY, '<p>Von Ann, vor {1 Tag|3 Tagen}'],
  [HOUR, '<p>{5 分前|1 時間前}'],
  [HOUR, '<p>{قبل ساعتين|قبل ٣ ساعات}'],
  [HOUR, '<p>Ends in {5|4} hours'],
  [2 * HOUR, '<p><time datetime=2026-03-02T09:14:00Z>{just now|2h}</time>'],
  [0, '<p><span itemprop=userInteractionCount>{41|57}</span> views'],
])('after %i ms, %s shows only that time has passed', async (ms, template) => {
  expect((await compareAfter(ms, template)).changes).toEqual([]);
});

test.each([
  [MINUTE, '<p>{09:15|09:25}'],
  [HOUR, '<p>Departs {11:40|12:40}'],
  [HOUR, '<p>Departs {16:45|17:45}'],
  [HOUR, '<table><tr><td>Oslo<td>{09:15|10:15}</table>'],
  [0, '<p>{9:15 am|9:15 pm}'],
  [HOUR, '<p>It is {09:15|10:15}. The ferry leaves at {11:40|11:55}.'],
  [DAY, '<p>2 seats at £{2|3}, as of 09:15'],
  [DAY, '<p>Closes on {2|3} March'],
  [HOUR, '<p>£{40|45} · {5 minutes|1 hour} ago'],
  [HOUR, '<p>Next train in {5|7} minutes'],
  [HOUR, '<p>Ships in {3|2} weeks'],
  [MINUTE, '<p>Delivery {tomorrow|today}'],
  [HOUR, '<p>Delivery in {2|3} days'],
  [HOUR, '<p>The bridge opened {20|25} years ago.'],
  [HOUR, '<p><time datetime=2026-03-02>{09:15|09:25}</time>'],
  [HOUR, '<p><time datetime=2026-04-02>{Monday|Tuesday}</time>'],
])('after %i ms, %s is a change', async (ms, template) => {
  expect((await compareAfter(ms, template)).changes).toHaveLength(1);
});

test('a far clock and the date of the day are known once they have kept pace twice', async () => {
  for (const [ms, first, second] of [
    [HOUR, '<p>Here {16:45|17:45}', '<p>Here {17:45|18:45}'],
    [DAY, '<p>{Monday, March 2|Tuesday, March 3}', '<p>{Tuesday, March 3|Wednesday, March 4}'],
  ] as const) {
    const { changes: told, observed } = await compareAfter(ms, first);
    expect([told.length, (await compareAfter(ms, second, observed, ms)).changes]).toEqual([1, []]);
  }
});

const WARES = ['Shoes for all', 'A hat is forever', 'Drink more tea'];

test('what differs between loads is no change, and what is in or beside it still is', async () => {
  const page = (price, turn) =>
    `<p class=banner><a href=/${turn}>${WARES[turn]}</a><p>${WARES[turn]} £${price} ${turn * 17} views<img src=data:image/gif;base64,R0l${turn}>`;
  expect(await changes(page(4, 0), page(4, 1))).toHaveLength(3);
  expect(await changes(page(4, 0), page(4, 1), page(4, 2))).toEqual([]);
  expect(await changes(page(4, 0), page(5, 1), page(5, 2))).toEqual([
    { before: expect.stringContaining('£4'), after: expect.stringContaining('£5') },
  ]);
});

test.each([
  ['an advert that is sometimes absent', ['<p>Shoes', '', '<p>Hats']],
  ['an advert of several lines', ['<p>Shoes<p>Cheap<p>Now', '<p>Hats', '<p>Tea<p>Hot<p>Here']],
  ['a shuffled list', ['<p>A<p>B<p>C', '<p>B<p>A<p>C', '<p>C<p>B<p>A']],
  ['a token in a link', [1, 2, 3].map((turn) => `<a href="https://a.test/get?key=k${turn}">Get</a>`)],
])('%s is no change', async (_, loads) => {
  expect(await changes(...loads)).toEqual([]);
});

test.each([
  ['a line removed beside a banner', ['<p>Shoes<p>Free delivery', '<p>Hats', '<p>Tea'], 'Free delivery'],
  ['a line added beside a banner', ['<p>Shoes', '<p>Hats<p>Closed', '<p>Tea<p>Closed'], 'Closed'],
  ['a new line with a counter', ['', '<p>Closed 17', '<p>Closed 18'], 'Closed'],
  ['words removed beside a counter', ['<p>Sale 16 views', '<p>17 views', '<p>18 views'], 'Sale'],
  ['a banner that gives way to an alert', ['<p>Shoes', '<p>No trains', '<p>No trains'], 'No trains'],
  ['a link with a token', ['v1?k=1', 'v2?k=2', 'v2?k=3'].map((end) => `<a href="https://a.test/${end}">Get</a>`), 'v2'],
])('%s is a change', async (_, loads, words) => {
  expect(JSON.stringify(await changes(...loads))).toContain(words);
});

test('a counter that was seen to rise between two loads is known while it is slow, and a price never', async () => {
  const later = async (write: (count: number) => string, next = 30) => {
    const { observed } = await compareLoads([10, 11, 12].map(write));
    return (await compareLoads([12, next, next].map(write), { observed })).changes.length;
  };
  expect(await later((count) => `<p>${count} views`)).toBe(0);
  expect(await later((count) => `<p>${count} views`, 3)).toBe(1);
  for (const price of ['£#', '# €', 'USD #', '#円', '#.50'])
    expect(await later((count) => `<p>${price.replace('#', String(count))}`)).toBe(1);
});

test('a place that was seen to rotate asks for more loads, and silences nothing', async () => {
  const { observed } = await compareLoads(WARES.map((ware) => `<p>${ware}`));
  const loads = ['<p>Tea', '<p>No trains', '<p>No trains'];
  expect(await compareLoads(loads, { observed })).toMatchObject({ changes: [{ after: 'No trains' }], isInDoubt: true });
  expect(await compareLoads(loads)).toMatchObject({ isInDoubt: false });
});

test('the screen, which has no reloads, sets aside what the look did', async () => {
  const page = (price, turn) => `<p>${WARES[turn]}<h2>Price</h2><p>£${price}`;
  const { observed, changes: told } = await compareLoads([page(4, 0), page(5, 1), page(5, 2)]);
  expect((await compareLoads([page(4, 0), page(5, 1)], { observed })).changes).toEqual(told);
});
