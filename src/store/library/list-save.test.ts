import { deleteDB } from 'idb';
import { beforeEach, expect, test } from 'vitest';
import { listedVersions, shownVersion } from '../../model/library/versions.ts';
import { allPages, fileWithId, hitsFor, sampleSave, storeSizes } from '../../testing/sample-saves.ts';
import { DATABASE_NAME } from '../database.ts';
import { parseQuery } from '../search/query.ts';
import { search } from '../search/search.ts';
import { acceptVersion } from './accept-version.ts';
import { erasePages, moveToBin } from './bin.ts';
import { deleteVersion } from './delete-version.ts';
import { editPages } from './page-edits.ts';

beforeEach(() => deleteDB(DATABASE_NAME));

const url = 'https://example.org/news';
const day = (number) => `2026-03-0${number}T10:00:00.000Z`;
const save = (body, number, more = {}) => sampleSave(body, { url, savedAt: day(number), ...more });
const look = (body, number, { version }, more = {}) =>
  save(body, number, { origin: { automatic: 'watch', unchangedFrom: version.id }, ...more });
const daysOf = (versions) => versions.map(({ meta }) => Number(meta.savedAt[9]));
const outline = async () => {
  const [page] = await allPages();
  const [shown] = daysOf([shownVersion(page)]);
  return { kept: daysOf(page.versions), listed: daysOf(listedVersions(page)), shown };
};

const NO_CSS = { problems: [{ subject: 'stylesheet', reason: 'timeout', weight: 'lost' }] };
const CUT = { problems: [{ subject: 'content', reason: 'not-scrolled', weight: 'lost' }] };
const NOT_FOUND = {
  title: '404',
  problems: [{ subject: 'page', reason: 'not-found', weight: 'lost', standIn: 'error' }],
};

test('the spellings of an address are one page, listed without its tracking', async () => {
  const spellings = [`${url}?utm_source=news`, url, `${url}?fbclid=abc`, 'http://www.example.org/news'];
  for (const [place, spelling] of spellings.entries()) await save(`text ${place}`, place + 1, { url: spelling });
  expect(await allPages()).toMatchObject([{ url, versions: { length: 4 } }]);
});

test('every save that was asked for is kept, the newest is shown, and deleting one deletes no other', async () => {
  const first = await save('same', 1);
  for (const number of [2, 3]) await save('same', number);
  expect(await outline()).toEqual({ kept: [1, 2, 3], listed: [1], shown: 3 });
  await deleteVersion(first.version.id);
  await save('same', 4);
  expect(await outline()).toEqual({ kept: [2, 3, 4], listed: [2], shown: 4 });
});

test('of the automatic saves that differ only in noise, the latest is kept, and any with a note', async () => {
  const first = await save('advert 1', 1);
  const noted = await look('advert 2', 2, first);
  await editPages([first.pageId], () => ({ notes: [{ text: 'Odd', added: day(2), madeOn: day(2) }] }));
  await look('advert four', 4, await look('advert three', 3, noted));
  expect(await outline()).toEqual({ kept: [1, 2, 4], listed: [1], shown: 4 });
  expect([(await storeSizes()).archives, await hitsFor('three')]).toEqual([3, []]);
});

test('an incomplete look does not replace a whole one, and a whole look after an incomplete copy is new', async () => {
  const whole = await look('text', 2, await save('text', 1, NO_CSS));
  await look('text, advert', 4, await look('text', 3, whole), NO_CSS);
  expect(await outline()).toEqual({ kept: [1, 2, 3, 4], listed: [1, 2], shown: 3 });
});

test.each([
  ['the same text', '<p>One<p>Two', NO_CSS, 1],
  ['the start of the text, and is cut', '<p>One', CUT, 1],
  ['been cut in a word', '<p>One<p>Tw', CUT, 1],
  ['less text, and is not cut', '<p>One', NO_CSS, 2],
  ['other text', '<p>One<p>Three', CUT, 2],
])('a later incomplete copy that has %s', async (_, body, about, shown) => {
  const whole = await save('<p>One<p>Two', 1);
  await save(body, 2, about);
  expect(await outline()).toMatchObject({ shown });
  await deleteVersion(whole.version.id);
  expect(await outline()).toMatchObject({ shown: 2 });
});

test.each([[[NO_CSS, {}]], [[{}, NO_CSS]]])('of two imports of one moment the whole one is shown', async (imports) => {
  for (const about of imports) await save(about.problems ? 'menu text' : 'text', 1, about);
  expect(shownVersion((await allPages())[0]).status).toBe('saved');
});

test('a stand-in neither stands for its page nor names it, until it is accepted', async () => {
  await save('Herons', 1, { title: 'Birds' });
  const { version } = await save('No such page', 2, NOT_FOUND);
  expect([(await allPages())[0].title, (await outline()).shown]).toEqual(['Birds', 1]);
  await acceptVersion(version.id);
  expect([(await allPages())[0].title, (await outline()).shown]).toEqual(['404', 2]);
  expect(await (await fileWithId(version.id)).text()).toContain('"weight":"note","standIn":"error"');
});

test.each([
  ['challenge', { kept: [1, 2, 4], listed: [1, 2], shown: 1 }],
  ['notice', { kept: [1, 2, 3, 4], listed: [1, 2, 3, 4], shown: 1 }],
])('a watch that keeps meeting another %s', async (standIn, expected) => {
  await save('Herons', 1);
  const about = { problems: [{ ...NOT_FOUND.problems[0], standIn }], origin: { automatic: 'watch' } };
  for (const number of [2, 3, 4]) await save(`Gate ${number}`, number, about);
  expect(await outline()).toEqual(expected);
});

test('a ticked box is not outranked by the whole copy from before the tick', async () => {
  await save('<p>Agreed <input type=checkbox>', 1);
  await save('<p>Agreed <input type=checkbox checked>', 2, NO_CSS);
  expect(await outline()).toMatchObject({ shown: 2 });
});

test('a stand-in does not replace the earlier reading of its visit', async () => {
  const { version } = await save('<p>One', 1, { ...CUT, origin: { automatic: 'visit' } });
  await save('<p>One<p>Pay', 2, { ...NOT_FOUND, origin: { automatic: 'visit', supersedes: version.id } });
  expect(await outline()).toMatchObject({ kept: [1, 2], shown: 1 });
});

test('a later reading of one visit replaces the earlier one only if it has all of its text', async () => {
  const visit = (body, number, earlier?) =>
    save(body, number, { origin: { automatic: 'visit', supersedes: earlier?.version.id } });
  await visit('<p>Two<p>Three', 3, await visit('<p>One<p>Two', 2, await visit('<p>One', 1)));
  expect(await outline()).toMatchObject({ kept: [2, 3] });
});

test('a watch leaves its page in the bin, and does not bring an erased one back unchanged', async () => {
  const first = await save('text', 1);
  await moveToBin([first.pageId], new Date(day(2)));
  await save('changed', 3, { origin: { automatic: 'watch' } });
  expect(await allPages()).toMatchObject([{ deletedAt: day(2) }]);
  await erasePages([first.pageId]);
  await look('changed', 4, first);
  expect(await storeSizes()).toEqual({});
});

test('a filter for the day of an older version opens that version', async () => {
  for (const number of [1, 2, 3]) await save(`text ${number}`, number);
  const prefers = ({ meta }) => meta.savedAt === day(2);
  const { matches } = await search(parseQuery(''), await allPages(), { prefers });
  expect(daysOf(matches.map(({ version }) => version))).toEqual([2]);
});
