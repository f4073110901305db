import fc from 'fast-check';
import { deleteDB } from 'idb';
import { beforeEach, expect, test } from 'vitest';
import { DATABASE_NAME } from '../database.ts';
import { addEntries } from '../library/add-backed-up.ts';
import { deleteVersion } from '../library/delete-version.ts';
import { fold } from './fold.ts';
import { highlight, snippet } from './matches.ts';
import { editPages, setTitle } from '../library/page-edits.ts';
import { needlesOf, parseQuery } from './query.ts';
import { allPages, hitsFor, samplePacked, sampleSave } from '../../testing/sample-saves.ts';
import { search } from './search.ts';

beforeEach(() => deleteDB(DATABASE_NAME));

const shown = (pieces) => pieces.map(({ text, marked }) => (marked ? `[${text}]` : text)).join('');
let pageCount = 0;
async function entryWith(text) {
  const archive = await samplePacked(text, { url: `https://example.org/${++pageCount}` });
  const { url, savedAt } = archive.record.meta;
  return {
    head: { url, addresses: [url], title: '', tags: [], notes: [], added: savedAt },
    version: { url, mode: 'page', meta: archive.record.meta, lastSavedAt: savedAt, status: 'saved', bytes: 0 },
    archive,
  };
}
const add = async (...texts) => addEntries(await Promise.all(texts.map(entryWith)));
const find = async (query) => (await hitsFor(query)).map((hit) => shown(hit.snippet ?? hit.title));
const firstOf = async (query) => search(parseQuery(query), await allPages(), { limit: 1 });
const needles = (query) => needlesOf(parseQuery(query));

test.each([
  ['heron', 'The grey Heron waits.', 'The grey [Heron] waits.'],
  ['her wait', 'Another heron waits.', 'Another [heron] [waits].'],
  ['cafe creme', 'Un Café crème, merci', 'Un [Café] [crème], merci'],
  ['café', 'Un cafe\u0301 noir', 'Un [cafe\u0301] noir'],
  ['strasse', 'Die große Straße hier', 'Die große [Straße] hier'],
  ['office', 'The ﬁne oﬃce door', 'The ﬁne [oﬃce] door'],
  ['hyphenation', 'soft hy\u00adphen\u00adation here', 'soft [hy\u00adphen\u00adation] here'],
  ['istanbul', 'İSTANBUL boğazı', '[İSTANBUL] boğazı'],
  ['ΟΔΟΣ', 'η οδός μας', 'η [οδός] μας'],
  ['елка', 'Наша Ёлка стоит', 'Наша [Ёлка] стоит'],
  ['東京', '私は東京都に住んでいます。', '私は[東京]都に住んでいます。'],
  ['猫', '吾輩は猫である', '吾輩は[猫]である'],
  ['データ', '古いﾃﾞｰﾀベース', '古い[ﾃﾞｰﾀ]ベース'],
  ['图书馆 linux', '在图书馆用Linux系统', '在[图书馆]用[Linux]系统'],
  ['ภาษา', 'ฉันเรียนภาษาไทย', 'ฉันเรียน[ภาษา]ไทย'],
  ['도서관', '나는 도서관에서 읽는다', '나는 [도서관]에서 읽는다'],
  ['كتاب', 'هذا كِتَاب جديد', 'هذا [كِتَاب] جديد'],
  ['شركات', 'دليل الشركات والشركات', 'دليل [الشركات] [والشركات]'],
  ['الشركات', 'ثلاث شركات', 'ثلاث [شركات]'],
  ['مدرسه احمد', 'ذهب أحمد للمدرسة', 'ذهب [أحمد] [للمدرسة]'],
  ['2024', 'عام ٢٠٢٤ هنا', 'عام [٢٠٢٤] هنا'],
  ['۱۴۰۳', 'year 1403, २०२४', 'year [1403], २०२४'],
  ['2567', 'พ.ศ.๒๕๖๗', 'พ.ศ.[๒๕๖๗]'],
  ['ذهب', 'ثم وَذَهَبَ الولد', 'ثم [وَذَهَبَ] الولد'],
  ['يكتب', 'غدا فسيكتبون', 'غدا [فسيكتبون]'],
  ['حب', 'قصة الحب في بحب', 'قصة [الحب] في بحب'],
  ['الرحمن', 'بِسْمِ ٱلرَّحْمَٰنِ هنا', 'بِسْمِ [ٱلرَّحْمَٰنِ] هنا'],
  ['كتابي', 'این کتابی است', 'این [کتابی] است'],
  ['ספרייה', 'זאת הספרייה וכשבספרייה', 'זאת [הספרייה] [וכשבספרייה]'],
  ['הספרייה', 'יש ספרייה בספרייה', 'יש [ספרייה] [בספרייה]'],
  ['מלך', 'ספר וְהַמְּלָכִים כאן', 'ספר [וְהַמְּלָכִים] כאן'],
  ['जरूरी', 'यह ज\u093cरूरी और \u095bरूरी है', 'यह [ज\u093cरूरी] और [\u095bरूरी] है'],
  ['फ़िल्म हंसी', 'फिल्म में हँसी', '[फिल्म] में [हँसी]'],
  ['ਸਹਿਰ', 'ਇਹ ਸ਼ਹਿਰ ਹੈ', 'ਇਹ [ਸ਼ਹਿਰ] ਹੈ'],
  ['мой', 'мои и МОЙ и мои\u0306 и мо\u0301й', 'мои и [МОЙ] и [мои\u0306] и [мо\u0301й]'],
  ['図書館', '<ruby>図<rt>と</rt>書<rp>(<rt>しょ<rp>)</rp>館<rt>かん</ruby>へ行く', '[図書館]へ行く'],
  ['図書館', '<p>町の図\n    書館へ行く', '町の[図書館]へ行く'],
  ['signed', '<style>.by { display: block }</style>Council<span class=by>Signed</span>', 'Council [Signed]'],
  ['signed', '<div style="display: flex"><a>Council</a><b>Signed</b></div>', 'Council [Signed]'],
  ['javascript', '<style>i { display: block }</style><i>J</i>ava<span>Script</span>', '[JavaScript]'],
  ['हिन्दी', 'यह हिन्दी है', 'यह [हिन्दी] है'],
  ['𠮷野', '😀 𠮷野家', '😀 [𠮷野]家'],
  ['c++ (2024)', 'C++ in 2024, not cobol', '[C++] in [2024], not cobol'],
  ['“grey heron”', 'A grey,\nheron and a grey cat', 'A [grey, heron] and a grey cat'],
])('%s finds and marks %s', async (query, text, marked) => {
  await add(text, 'nothing of the kind');
  expect(await find(query)).toEqual([marked]);
});

test.each([
  ['мой', 'мои'],
  ['мои', 'мой'],
  ['їх', 'іх'],
  ['ўсе', 'усе'],
  ['ذهب', 'مذهب'],
  ['حر', 'بحر'],
  ['ים', 'מים'],
  ['ספר', 'אספר'],
  ['"ספרייה"', 'הספרייה'],
  ['ספר -ספרייה', 'ספר והספרייה'],
])('%s does not find %s', async (query, text) => {
  await add(text);
  expect(await find(query)).toEqual([]);
});

test('the digits of every numbering system are the same digits', () => {
  for (const numberingSystem of Intl.supportedValuesOf('numberingSystem')) {
    const written = new Intl.NumberFormat('en', { numberingSystem, useGrouping: false }).format(1234567890);
    if (/^\p{Nd}+$/u.test(written)) expect(fold(written), numberingSystem).toBe('1234567890');
  }
});

test('every word must be there, and a phrase in its order', async () => {
  await add('grey heron', 'heron, grey', 'grey herons', 'grey cat', '東京と京都', '東京都');
  expect(await find('grey heron')).toHaveLength(3);
  expect(await find('"grey heron"')).toEqual(['[grey heron]']);
  expect(await find('東京都')).toEqual(['[東京都]']);
  expect(await find('eron')).toEqual([]);
});

test('signs are part of C++ and C#, and alone find nothing', async () => {
  await add('Learn C++ today', 'Learn C# today', 'Vitamin C + iron');
  expect([await find('C++'), await find('c#'), await find('???')]).toEqual([
    ['Learn [C++] today'],
    ['Learn [C#] today'],
    [],
  ]);
  expect(await find('c -c++')).toHaveLength(2);
});

test('a phrase does not reach across two paragraphs', async () => {
  await add('<p>The sky is grey</p><p>Heron news</p>');
  expect([await find('"grey heron"'), await find('"is grey"')]).toMatchObject([[], { length: 1 }]);
});

test.each([
  ['harbour -sydney', ['Oslo', 'Bergen']],
  ['harbour -syd', ['Sydney', 'Oslo', 'Bergen']],
  ['-"old harbour"', ['Sydney', 'Bergen']],
  ['harbour -fish-market', ['Sydney', 'Oslo']],
  ['fish-market', ['Oslo', 'Bergen']],
  ['tag:#Travel', ['Sydney', 'Oslo']],
  ['harbour tag:"to read" tag:travel', ['Oslo']],
  ['-tag:travel', ['Bergen']],
  ['tag:trav', []],
  ['site:ports.test', ['Oslo', 'Bergen']],
  ['site:https://www.west.ports.test/ site:airports.test', ['Sydney', 'Bergen']],
  ['harbour -site:west.ports.test', ['Sydney', 'Oslo']],
  ['https://www.ports.test/guide/tr%C3%B8nder?page=2', ['Oslo']],
  ['ports.test/guide/trø', ['Oslo']],
  ['trønder', ['Oslo']],
  ['umbrella harbour', ['Bergen']],
  ['harbour -umbrella', ['Sydney', 'Oslo']],
])('%s finds %j', async (query, titles) => {
  const pages = [
    ['Sydney', 'https://airports.test/', 'The harbour bridge', { tags: ['Travel'] }],
    [
      'Oslo',
      'https://www.ports.test/guide/tr%C3%B8nder?page=2',
      'The old harbour has fish and a market',
      { tags: ['travel', 'to read'] },
    ],
    [
      'Bergen',
      'https://west.ports.test/',
      'A harbour, old, with a fish market',
      { notes: [{ text: 'Take an umbrella', added: '2026-01-01' }] },
    ],
  ];
  for (const [title, url, text, own] of pages)
    await editPages([(await sampleSave(text, { title, url })).pageId], () => own);
  const { matches } = await search(parseQuery(query), await allPages(), { keepsOrder: true });
  expect(matches.map(({ page }) => page.title)).toEqual(titles);
});

test('a page is found once: by its newest version, or by an older one that alone matches', async () => {
  const url = 'https://example.org/news';
  const first = await sampleSave('heron and egret', { url, savedAt: '2026-03-01T10:00:00.000Z' });
  const second = await sampleSave('heron', { url, savedAt: '2026-03-02T10:00:00.000Z' });
  expect([await hitsFor('heron'), await hitsFor('egret')]).toMatchObject([
    [{ version: second.version }],
    [{ version: first.version }],
  ]);
});

test('an edited title and a page without any version are found at once', async () => {
  const { pageId } = await sampleSave('text');
  await setTitle(pageId, 'Wading birds');
  await editPages([pageId], () => ({ versions: [] }));
  expect(await find('wad')).toEqual(['[Wading] birds']);
});

test('a phrase is looked for only in the pages that have its words in a row', async () => {
  await add('the grey heron flies', ...Array(50).fill('heron flies, grey the'));
  // With one hit wanted, pages that were still to be read would count towards an inexact total.
  expect(await firstOf('"the grey heron"')).toMatchObject({ total: 1, exact: true });
  await add('東京都', ...Array(50).fill('東京と京都'));
  expect(await firstOf('東京都')).toMatchObject({ total: 1, exact: true });
});

test('a phrase is found among pairs of words that share its line of the index', async () => {
  const pairs = Array.from({ length: 4000 }, (_, index) => `w${index}`);
  await add(pairs.join(' '));
  const missed = [];
  for (let index = 0; index < pairs.length; index += 40) {
    const phrase = pairs.slice(index, index + 40).join(' ');
    if ((await find(`"${phrase}"`)).length !== 1) missed.push(phrase);
  }
  expect(missed).toEqual([]);
});

test('a title counts most, then how often the word comes', async () => {
  await add('one heron', 'heron heron heron heron');
  await sampleSave('birds', { title: 'The heron' });
  expect(await find('heron')).toEqual(['The [heron]', '[heron] [heron] [heron] [heron]', 'one [heron]']);
});

test('a snippet is cut between words around the match', () => {
  const text = `${'Straße '.repeat(500)}heron${' after'.repeat(500)}`;
  expect(shown(snippet(text, needles('heron')))).toMatch(/^…(Straße )+\[heron\]( after)+…$/);
});

test('a snippet is from the text, where a menu has the word too', () => {
  const story = 'The grey heron waits by the river from dawn until dusk, and hardly moves.';
  expect(shown(snippet(`Home\nHerons\n${story}`, needles('heron')))).toBe(story.replace('heron', '[heron]'));
});

test('the index agrees with reading every page, across blocks and after deletions', async () => {
  const words = ['ant', 'anthem', 'bee', 'beetle', 'cat', 'dog', 'élan', 'x', 'ħŋ', 'ŧ'];
  const texts = fc.sample(fc.subarray(words), { numRuns: 600, seed: 1 }).map((some) => some.join(' '));
  const recorded = await add(...texts);
  const deleted = [0, 1, 3, 5, 254, 255, 256, 511];
  const pages = await allPages();
  for (const place of deleted) await deleteVersion(recorded[place].pageId, recorded[place].version.id);
  for (const query of fc.sample(fc.subarray(words, { minLength: 1, maxLength: 3 }), { numRuns: 25, seed: 2 })) {
    const has = (text) => query.every((word) => text.split(' ').some((other) => other.startsWith(word)));
    const wanted = recorded.filter((_, place) => has(texts[place]) && !deleted.includes(place));
    const { matches } = await search(parseQuery(query.join(' ')), pages);
    expect(new Set(matches.map(({ version }) => version.id))).toEqual(new Set(wanted.map(({ version }) => version.id)));
  }
});

test('any query on any text marks it without changing it', () => {
  const text = fc.string({
    unit: fc.oneof(fc.string({ unit: 'binary', maxLength: 1 }), fc.constantFrom(...'ab "(\\ßﬁ東'.split(''))),
  });
  const keepsText = (query, page) =>
    highlight(page + query, needles(query))
      .map((piece) => piece.text)
      .join('') ===
    page + query;
  fc.assert(fc.property(text, text, keepsText), { seed: 3, numRuns: 300 });
});
