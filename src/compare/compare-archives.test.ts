import fc from 'fast-check';
import { expect, test } from 'vitest';
import { areAlike } from '../model/archive/packed-archive.ts';
import { sha256 } from '../model/archive/checksum.ts';
import { formsOf, STORY } from '../testing/sample-changes.ts';
import { samplePacked } from '../testing/sample-saves.ts';
import { compareArchives } from './compare-archives.ts';
import { comparePassages } from './compare-passages.ts';
import { realChanges } from './real-changes.ts';
import { compareWords } from './words.ts';

/** The store's "unchanged", a notice and the screen must agree. */
async function compared(old, current, aboutBefore?, aboutAfter?) {
  const [before, after] = await Promise.all([samplePacked(old, aboutBefore), samplePacked(current, aboutAfter)]);
  const { steps, asides } = await compareArchives({ before, after });
  const { changes } = await realChanges({ before, after });
  const kinds = steps.map(({ kind }) => kind).filter((kind) => kind !== 'same');
  expect([areAlike(before.record, after.record), kinds.length === 0]).toEqual(Array(2).fill(changes.length === 0));
  for (const change of changes) expect(change.before).not.toBe(change.after);
  return { changes, asides, kinds };
}

function comparedForms(template: string) {
  const [before, after] = formsOf(template).map((form) => `<main>${STORY}</main>${form}`);
  const about = { pictures: ['heron', 'egret'] };
  return compared(before, after, about, about);
}

test.each([
  '<a href=https://a.test/{v1|v2}.zip>Download</a>',
  '<a href=https://a.test/{1|2}><div><h3>Story</h3><p>Text</div></a>',
  '<a href=https://a.test/{1|2}><img src=$0></a>',
  '<aside>£{40|45}</aside>',
  '<nav><a href=/>{Home|Closed today}</a></nav>',
  '<div class=product-promo>£{40|45}</div>',
  '<select><option>Small<option>Large £{40|45}</select>',
  '<select><option>Small<option {|selected}>Large</select>',
  '<select><option>Small<option {|disabled}>Large</select>',
  '<iframe srcdoc="£{40|45}"></iframe>',
  '<div><template shadowrootmode=closed><p>£{40|45}</template></div>',
  '{|<div role=alert>All trains are cancelled</div>}',
  '<form><input name=body value={Ann|Anne}></form>',
  '<textarea>{Ann|Anne}</textarea>',
  '<label><input type=checkbox {|checked}> Agreed</label>',
  '<span role=checkbox aria-checked={false|true}>Agreed</span>',
  '<progress value={1|2} max=5></progress>',
  '<p>{09:15|09:25}',
  '<p>{10:35:02|11:02:59}',
  '<p>SHA-256: {a91f0c3be77d42c8a0b1|5c2e9d10f4ab67e3d8c2}',
  '<h2>Most read</h2><ol><li>{Owls<li>Larks|Larks<li>Owls}</ol>',
  '<p>Kettle<p>{In stock|Sold out}<p>Toaster<p>{Sold out|In stock}',
  '<table><tr><td>Ann<td>{x<td>|<td>x}</table>',
  '<table><tr><td>Ann<td>{<img src=$0><td>|<td><img src=$0>}</table>',
  '<p>{2 May|<s>2 May</s>}',
  '<p style="{|text-decoration:line-through}">2 May',
  '<style>.off{text-decoration:line-through}</style><p class="{|off}">2 May',
  '<style>p.on b{text-decoration:none}b{text-decoration:line-through}</style><p class="{|on}"><b>2 May</b>',
  '<style>ul{& .off{text-decoration:line-through}}</style><ul><li class="{|off}">2 May</ul>',
  '<p class="{|off}"><template shadowrootmode=open><style>:host(.off) b{text-decoration:line-through}</style><b>2 May</b></template>',
  '<style>.gone::after{content:"Sold out"}</style><p class="{|gone}">Kettle',
  '<style>.hero{background:url({$0|$1})}</style><div class=hero></div>',
  '<style>.hero::before{content:"";background:url({$0|$1})}</style><div class=hero></div>',
  '<div style="background:url({$0|$1})"></div>',
  '<style>:root{--sp-image-0:url($0);--sp-image-1:url($1)}</style><img style="content:var(--sp-image-{0|1})">',
  '<img src=$0><img src=$1><p>Stars<p><img src={$0|$1}>',
  '<svg><rect width={10|20} height=5 /></svg>',
  '<p>{1,204|1,377} views',
  '<div class=ad-price>£{40|45}</div>',
  '<div class=css-1ad3f>£{40|45}</div>',
  '<div class=header-shadow>£{40|45}</div>',
  '<section><p>It costs £{40|45}.<p>Advertisement<p>More text.</section>',
  '<ul><li>Advertising<li>Rent £{400|450}</ul>',
  '<div><a href=/ads>Werbung</a> <b>£{40|45}</b></div>',
  '<aside><small>Advertisement</small><a href=/go>Shoes</a><p>Our kettle: £{40|45}</aside>',
  '<p>Ads <a href=/rates>here</a> cost £{40|45}.',
  '<p>إعلان: القطارات {تعمل|ملغاة}',
  '<section><h2>Anuncios</h2><p>{Abierto|Cerrado}</section>',
  '<p><a href=https://a.test/{1|2}></a><div class=ad>Shoes</div>',
  '<div class=ad-hoc>Profit {up|down}</div>',
  '<div><h3>Advertising</h3><p>{Planner|Buyer} wanted</div>',
  '<div><b>Promoted</b><p>{Leeds|Hull}</div>',
  '<p><b>Advertising</b> rates rise to £{40|45}.',
  '<p>The kettle is <a rel=sponsored href=https://shop.test>£{40|45}</a> today.',
  `<div class=ad>${'Oak table, hardly used. '.repeat(15)}£{40|45}</div>`,
])('%s is a change', async (template) => {
  expect((await comparedForms(template)).changes).not.toEqual([]);
});

test.each([
  ...'إعلان Anzeige Advertisement Publicidad Publicité 広告 광고 Publicidade Реклама 广告'
    .split(' ')
    .map((label) => `<div><small>${label}</small><p>{Shoes for £20|Hats, half price}</div>`),
  '<p>Sponsored: {Shoes for £20|Hats, half price}',
  '<p><b>Sponsored:</b> {Shoes for £20|Hats, half price}',
  '<div>إعلان<p>{Shoes|Hats}</div>',
  '<p>إعلان: <a href=/go>{Shoes|Hats}</a>',
  '<div aria-label=Advertisement>{Shoes|Hats}</div>',
  '<iframe title=Anzeige srcdoc={Shoes|Hats}></iframe>',
  '<div class=topAdSlot>{Shoes|Hats}</div>',
  '<div id=div-gpt-ad-1720-0>{Shoes|Hats}</div>',
  '<p>Before <span class=ad2>{Shoes|Hats}</span> after',
  '<a href=/click?{1|2}><img alt=Advertisement src={$0|$1}></a>',
])('%s is another advert', async (template) => {
  const { changes, asides } = await comparedForms(template);
  expect([changes.length, asides.length]).toEqual([0, 1]);
});

test.each([
  '<a href="https://a.test/?utm_source={mail|feed}">Story</a>',
  '<svg><clipPath id={a1|b2} /><rect clip-path="url(#{a1|b2})" width=5 /></svg>',
  '<input type=checkbox data-sp-switch {|checked}>',
  '<style>@media print{.a{text-decoration:line-through}}</style><p class="{|a}">2 May',
])('%s shows the same', async (template) => {
  expect(await comparedForms(template)).toEqual({ changes: [], asides: [], kinds: [] });
});

test('a change says what is different, also where the words are not', async () => {
  const texts = async (template: string) => (await comparedForms(template)).changes.flatMap(Object.values);
  expect(await texts('<a href=https://a.test/{1|2}>Get</a>')).toEqual([
    'Get <https://a.test/1>',
    'Get <https://a.test/2>',
  ]);
  expect(await texts('<p>{2 May|<s>2</s> May}')).toEqual(['2 May', '2\u0336 May']);
  expect(await texts('<input type=checkbox {|checked}>Yes')).toEqual(['☐ Yes', '☑ Yes']);
  expect(await texts('<p>Top<p>{Owls<p>Larks|Larks<p>Owls}')).toEqual(['Top / Owls', 'Larks / Owls']);
  expect(await texts('<p>Top{<p>A<p>B<p>C<p>D<p>E|<p>C<p>D<p>E<p>A<p>B}')).toEqual(['Top / A / B', 'E / A / B']);
  const withIcons = await texts('<p>Top<li><img src=$0>{Owls|Larks}<li><img src=$0>{Larks|Owls}');
  expect(withIcons.join()).not.toContain('(1)');
  expect(withIcons.join()).toMatch(/Owls.*Larks|Larks.*Owls/);
});

test('a search finds what fields hold, without the signs for ticks and strokes', async () => {
  const { details } = await samplePacked(
    '<p>Name <input value=Ann><input type=hidden value=secret><p><select><option>Small<option>Large</select><p><s>Old</s>',
  );
  expect(details.text.split('\n')).toEqual(['Name Ann', 'Small Large', 'Old']);
});

test('a fingerprint of a released build makes no new save alike', async () => {
  const { record } = await samplePacked('<p>Open');
  const released = await Promise.all(['Untitled\nOpen', 'Untitled\n\0Open'].map(sha256));
  expect(areAlike({ ...record, signature: 'other', fingerprints: released }, record)).toBe(false);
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
    { before: '[Bird] (1)', after: '[Bird] (2)' },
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
