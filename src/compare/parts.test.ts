import { expect, test } from 'vitest';
import { elementsOf, parseCopy } from '../archive/reading/parse-copy.ts';
import { withParts } from '../model/automatic/watched-parts.ts';
import { withHead } from '../model/library/merge-heads.ts';
import { headAt } from '../store/library/pages.ts';
import { compareLoads, STORY } from '../testing/sample-changes.ts';
import { partOf } from './parts.ts';

/** The part that the user pointed at has the attribute `it`. */
async function partIn(body: string) {
  const copy = await parseCopy({ html: `<main>${STORY}</main>${body}`, assets: new Map() });
  const element = elementsOf(copy).find((one) => one.hasAttribute('it'));
  return { ...partOf(element, copy), isPicture: element.localName === 'img' };
}

async function compareWith(list: 'picked' | 'ignored', ...loads: string[]) {
  return compareLoads(loads.slice(-2), { parts: withParts(undefined, { [list]: [await partIn(loads[0])] }) });
}

const afters = async (...given: Parameters<typeof compareWith>) =>
  (await compareWith(...given)).changes.map(({ after }) => after);

test('an ignored part stays ignored when it moves, and what takes its place is not', async () => {
  expect(await afters('ignored', '<p it>12 views<p>£4', '<p>13 views<p>£4')).toEqual([]);
  expect(await afters('ignored', '<p it>12 views<p>£4', '<p>No trains<p>13 views<p>£5')).toEqual(['No trains', '£5']);
  expect(await afters('ignored', '<p>Top<p it>Shoes<p>End', '<p>New<p>Top<p>Hats<p>End')).toEqual(['New']);
  expect(await afters('ignored', '<p>Top<p it>Shoes<p>End', '<p>Top<p>No trains<p>Hats<p>End')).toContain('No trains');
});

test.each([
  '<iframe srcdoc="<p it>#"></iframe>',
  '<div><template shadowrootmode=closed><p it>#</template></div>',
  '<img it src=data:image/gif;base64,#>',
])('%s can be ignored', async (template) => {
  expect(await afters('ignored', template.replace('#', 'Tea1'), template.replace('#', 'Hats'))).toEqual([]);
});

test('ignoring the text of a box leaves its picture watched', async () => {
  const box = (turn: number) => `<div it style="background:url(data:image/gif;base64,R0l${turn})">${turn} views</div>`;
  expect(await afters('ignored', box(1), box(2))).toEqual(['[picture] (2)']);
});

const row = (name: string, price: number, mark = '') => `<li>${name} <span class=price ${mark}>£${price}</span>`;

test('only a picked part counts, wherever its row goes', async () => {
  const first = row('Kettle', 40, 'it') + row('Toaster', 20);
  expect(await afters('picked', first, row('Iron', 9) + row('Toaster', 25) + row('Kettle', 40))).toEqual([]);
  expect(await afters('picked', first, row('Toaster', 20) + row('Kettle', 45))).toEqual(['£45']);
  expect(await afters('picked', '<div it class=ad>Shoes</div>', '<div class=ad>Hats</div>')).toEqual(['Hats']);
});

test('a picked part that is not found is announced, and from then on the whole page counts', async () => {
  const first = row('Kettle', 40, 'it') + row('Toaster', 20) + row('Iron', 9);
  const without = (price: number) => row('Toaster', price) + row('Iron', 9);
  expect(await compareWith('picked', first, without(20))).toMatchObject({
    changes: [{ before: '£40', after: '' }],
    lostParts: ['£40'],
  });
  expect(await compareWith('picked', first, without(20), without(20))).toMatchObject({
    changes: [],
    lostParts: ['£40'],
  });
  expect(await afters('picked', first, without(20), without(25))).toEqual(['Toaster £25']);
  expect((await compareWith('picked', '<div it id=alerts></div>', '')).changes).toHaveLength(1);
});

test('a page gains the parts of a backup, each once', async () => {
  const [one, other] = await Promise.all(['<p it>One', '<h2 it>Other'].map(partIn));
  const headWith = (ignored) => ({
    ...headAt('https://a.test/', { title: '', added: '' }),
    watchedParts: { picked: [], ignored },
  });
  expect(withHead(headWith([one]), headWith([one, other])).watchedParts.ignored).toEqual([one, other]);
});
