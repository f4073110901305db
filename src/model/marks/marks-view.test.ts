import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type MarkEdit, noteOf, withEdits } from './mark-edit.ts';
import { MarksView } from './marks-view.ts';
import type { Highlight, Marks } from './marks.ts';
import { mergeText } from './merge-text.ts';

const added = '2026-03-01T10:00:00.000Z';
const quote = { exact: 'heron', prefix: '', suffix: '' };
const heron: Highlight = { quote, colour: 'yellow', note: 'Grey', added };
const writing = (note: string, from = 'Grey'): MarkEdit => ({
  type: 'highlight-note',
  highlight: { ...heron, note },
  from,
});
const after = (...edits: MarkEdit[]) =>
  withEdits({ notes: [], highlights: [heron] }, edits).highlights.map(({ colour, note }) => `${colour}: ${note}`);

test.each([
  ['', 'Mine', 'Theirs', 'Mine\n\nTheirs'],
  ['Grey', 'Tall', 'Small', 'Tall\n\nSmall'],
  ['Grey', 'Grey and tall', 'Grey bird', 'Grey and tall\n\nGrey bird'],
  ['A grey bird', 'One grey bird', 'A grey heron', 'One grey heron'],
  ['Grey', '', 'Grey bird', 'Grey bird'],
  ['Grey', 'Grey bird', '', 'Grey bird'],
  ['Grey', 'Tall', 'Tall', 'Tall'],
  ['a\nb\nc', 'a\nx\nc', 'a\ny\nc', 'a\nx\n\ny\nc'],
  ['M', 'My note\n\nM', 'Mi', 'My note\n\nMi'],
  ['k', 'Note\n\nk', 'か', 'Note\n\nか'],
  ['😀', '😁', '😂', '😁\n\n😂'],
])('%j, stored as %j and typed as %j, becomes %j', (base, stored, typed, merged) => {
  expect(mergeText(base, stored, typed)).toBe(merged);
});

test('the words that each side has written are in the merged text', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', ' ', '\n', '😀'), maxLength: 8 });
  const range = fc.tuple(fc.nat(8), fc.nat(3));
  const holdsBoth = (base: string, one: [number, number], other: [number, number]) => {
    const edited = (place: [number, number], words: string) =>
      Array.from(base)
        .toSpliced(...place, words)
        .join('');
    const merged = mergeText(base, edited(one, 'ONE'), edited(other, 'TWX'));
    return merged.includes('ONE') && merged.includes('TWX') && merged.isWellFormed();
  };
  fc.assert(fc.property(text, range, range, holdsBoth), { seed: 1, numRuns: 2000 });
});

test('an edit from a stale view changes only what it names', () => {
  const blue: MarkEdit = { type: 'colour', quote, colour: 'blue' };
  const removal: MarkEdit = { type: 'remove', quote, from: 'Grey' };
  expect(after(writing('Tall'), blue)).toEqual(['blue: Tall']);
  expect(after(blue, writing('Tall'))).toEqual(['blue: Tall']);
  expect(after({ type: 'add', highlight: { ...heron, colour: 'pink', note: '' } })).toEqual(['pink: Grey']);
  expect(after(writing('Grey and tall'), removal)).toEqual(['yellow: Grey and tall']);
  expect(after(removal, writing('Grey and tall'))).toEqual(['yellow: Grey and tall']);
  expect(after(blue, removal, blue)).toEqual([]);
});

/** Two views of one store, whose messages wait until the test lets them through. */
function twoViews() {
  const store = { marks: { notes: [] } as Marks, isFull: false };
  const underWay: (() => void)[] = [];
  const delay = () => new Promise<void>((resolve) => underWay.push(resolve));
  const exchange = async (edits: MarkEdit[]) => {
    await delay();
    if (store.isFull) throw new Error('Full');
    const marks = (store.marks = withEdits(store.marks, edits));
    await delay();
    return marks;
  };
  const views = [0, 1].map(() => new MarksView(store.marks, exchange, () => undefined));
  const deliver = async (place = 0) => {
    underWay.splice(place % underWay.length, 1)[0]?.();
    for (let turn = 0; turn < 10; turn++) await Promise.resolve();
  };
  const settle = async () => {
    while (underWay.length > 0) await deliver();
  };
  return { store, views, deliver, settle };
}

const type = (view: MarksView, letter: string) =>
  view.edit({ type: 'page-note', from: noteOf(view.marks), note: { text: noteOf(view.marks) + letter, added } });

test('however their messages cross, two views end alike and with every letter', async () => {
  const steps = fc.array(fc.tuple(fc.constantFrom('type', 'deliver', 'sync'), fc.nat(1)), { maxLength: 40 });
  const endAlike = fc.asyncProperty(steps, async (all) => {
    const { store, views, deliver, settle } = twoViews();
    const typed = all.map((_, place) => String.fromCodePoint(0x4e00 + place));
    for (const [place, [step, side]] of all.entries()) {
      if (step === 'deliver') await deliver(side);
      else void (step === 'type' ? type(views[side], typed[place]) : views[side].sync());
    }
    await settle();
    await Promise.all([...views.map((view) => view.sync()), settle()]);
    const text = noteOf(store.marks);
    expect(views.map((view) => noteOf(view.marks))).toEqual([text, text]);
    expect(new Set(text.replaceAll('\n', ''))).toEqual(new Set(typed.filter((_, place) => all[place][0] === 'type')));
  });
  await fc.assert(endAlike, { seed: 2, numRuns: 200 });
});

test('what could not be stored still shows, and goes with the next edit', async () => {
  const { store, views, settle } = twoViews();
  store.isFull = true;
  await Promise.all([expect(type(views[0], 'a')).rejects.toThrow('Full'), settle()]);
  store.isFull = false;
  await Promise.all([type(views[0], 'b'), settle()]);
  expect(noteOf(store.marks)).toBe('ab');
});
