import fc from 'fast-check';
import { expect, test } from 'vitest';
import { areAlike } from '../model/archive/packed-archive.ts';
import { samplePacked } from '../testing/sample-saves.ts';
import { changesIn, compareArchives } from './compare-archives.ts';
import { comparePassages } from './compare-passages.ts';
import { compareWords } from './words.ts';

const STORY = '<h1>Herons</h1><p>The grey heron waits by the river, all day and most of the night.</p>';

async function compared(before, after, aboutBefore?, aboutAfter?) {
  const packed = await Promise.all([samplePacked(before, aboutBefore), samplePacked(after, aboutAfter)]);
  const { steps, asides } = await compareArchives(...packed);
  const changes = changesIn(steps);
  expect(areAlike(packed[0].record, packed[1].record)).toBe(changes.length === 0);
  return { changes, asides, kinds: steps.map(({ kind }) => kind).filter((kind) => kind !== 'same') };
}

test.each([
  ['<p>10:35:02', '<p>11:02:59'],
  ['<p>9:58 am', '<p>10:02 am'],
  ['<p>Last updated Monday 2 March 2026, 09:15', '<p>Last updated Tuesday 3 March 2026, 10:20'],
  ['<p>Page made 2026-03-02T09:15:00.120Z', '<p>Page made 2026-03-03T10:20:07.004Z'],
  ['<li>By Ann, just now', '<li>By Ann, 2 hours ago'],
  ['<html lang=de><p>Von Ann, vor 1 Tag', '<html lang=de><p>Von Ann, vor 3 Tagen'],
  ['<p>Here it is <b id=siteClock>9:58</b>', '<p>Here it is <b id=siteClock>10:02</b>'],
  ['<div class=topAdSlot>Shoes</div>', '<div class=topAdSlot>Hats</div>'],
  ['<ul class=most-read><li><a href=/a>Owls</a></ul>', '<ul class=most-read><li><a href=/b>Larks</a></ul>'],
])('%s and %s differ only in noise', async (before, after) => {
  const { changes, asides } = await compared(STORY + before, STORY + after);
  expect([changes.length, asides.length]).toEqual([0, 1]);
});

test.each([
  ['<p>Doors open at 19:30', '<p>Doors open at 20:00'],
  ['<dl><dt>Starts<dd>19:30</dl>', '<dl><dt>Starts<dd>20:00</dl>'],
  ['<p>08:10<p>09:10', '<p>08:10<p>09:25'],
  ['<table><tr><td>Ann<td>02:31:07</table>', '<table><tr><td>Ann<td>02:31:08</table>'],
  ['<p>Closes on 2 March 2026', '<p>Closes on 9 March 2026'],
  ['<ul class=menu><li>Soup £4</ul>', '<ul class=menu><li>Soup £5</ul>'],
  ['<p class=clock>Oak, £40', '<p class=clock>Oak, £45'],
])('%s and %s is a change', async (before, after) => {
  expect((await compared(STORY + before, STORY + after)).kinds).toEqual(['changed']);
});

test('an edit is told from what was added, removed and moved around it', async () => {
  const { changes, kinds } = await compared(
    '<p>Moves.<p>Stays.<p>Nobody was hurt.<p>The mayor paid 40 pounds for it.<p>Stays too.',
    '<p>Stays.<p>The mayor paid 400 pounds for it.<p>A court will hear the case.<p>Stays too.<p>Moves.',
  );
  expect(kinds).toEqual(['removed', 'changed', 'added', 'moved']);
  expect(changes.slice(0, 3)).toEqual([
    { before: 'Nobody was hurt.', after: '' },
    { before: 'The mayor paid 40 pounds for it.', after: 'The mayor paid 400 pounds for it.' },
    { before: '', after: 'A court will hear the case.' },
  ]);
});

test('another title and another picture are changes, and a picture that was shrunk is none', async () => {
  const [served, body] = ['large', 'small'].map((bytes) => new Blob([bytes], { type: 'image/png' }));
  const page = `<img src=$0>${STORY}<img src=$1 alt=Bird>`;
  const before = { title: 'Old', pictures: [{ body, served }, 'heron'] };
  const { changes } = await compared(page, page, before, { title: 'New', pictures: ['large', 'egret'] });
  expect(changes).toEqual([
    { before: 'Old', after: 'New' },
    { before: '[Bird]', after: '[Bird]' },
  ]);
});

test('words are compared in scripts without spaces', () => {
  const edits = compareWords('会議は東京で開かれます。', '会議は大阪で開かれます。').filter(
    ({ kind }) => kind !== 'same',
  );
  expect(edits.map(({ text }) => text)).toEqual(['東京', '大阪']);
});

test('the steps and the words account for all of both versions', () => {
  const sentence = fc.array(fc.constantFrom('a', 'heron', 'waits', 'by'), { minLength: 1, maxLength: 4 });
  const page = fc.array(sentence.map((words) => ({ kind: 'text', text: words.join(' '), gist: words.join(' ') })));
  const without = (runs, left) => runs.flatMap(({ kind, text }) => (kind === left ? [] : text)).join('');
  const accountsForAll = (before, after) => {
    const steps = comparePassages(before, after);
    expect(steps.flatMap((step) => step.after ?? [])).toEqual(after);
    expect(new Set(steps.flatMap((step) => step.before ?? []))).toEqual(new Set(before));
    for (const step of steps.filter(({ kind }) => kind === 'changed')) {
      const runs = compareWords(step.before.text, step.after.text);
      expect([without(runs, 'added'), without(runs, 'removed')]).toEqual([step.before.text, step.after.text]);
    }
  };
  fc.assert(fc.property(page, page, accountsForAll), { seed: 3, numRuns: 200 });
});
