import { expect, test } from 'vitest';
import { samplePacked } from '../testing/sample-saves.ts';
import { realChanges } from './real-changes.ts';

const STORY = `<h1>Herons</h1><p>The grey heron waits by the river, all day and most of the night.
  <p>It eats fish, frogs and now and then a duckling, and it nests in tall trees with others of its kind.</p>`;

async function changes(...loads) {
  const packing = loads.map((load) => (Array.isArray(load) ? load : [load]));
  const [before, after, again] = await Promise.all(
    packing.map(([body, about]) => samplePacked(`<main>${STORY}${body}</main>`, about)),
  );
  return realChanges({ before, after, again });
}

/** The two forms of a template such as `<p>{3|4} views`. */
const formsOf = (template) => ['$1', '$2'].map((form) => template.replace(/\{(.*?)\|(.*?)\}/g, form));

test.each([
  '<p>By Ann · {3 minutes|2 days} ago · {1,204|1,377} views · {1 comment|12 comments}',
  '<p>Posted {less than a minute|about 2 hours} ago.',
  `<p>${'A long comment. '.repeat(10)} <small>{3|14} minutes ago</small>`,
  '<p>The time in Oslo is {09:15|10:20}.',
  '<p>Prices as of {Mon, 02 Mar 2026 09:15:00|Tue, 03 Mar 2026 10:20:07} GMT',
  '<p>Page generated in {0.031|0.2} seconds',
  '<p>{12|31} people are looking at this right now.',
  '<p>This page has been viewed {999|1,000} times.',
  '<p>You are visitor number {00412|00413}!',
  '<p>Visitors today: {41|57}',
  '<p>Comments ({3|4})',
  '<p>👁 <span class=view-count>{41|57}</span>',
  '<p>Offer ends in <b id=countdown>{3 h 10 min|2 h 5 min}</b>',
  '<p>Request ID: {8f3a9c21|77b0e4d9}',
  '<p>{3f2b8c1e-9a4d-4e7f-b1c2-0d9e8f7a6b5c|0d9e8f7a-4e7f-9a4d-b1c2-3f2b8c1e6b5c}',
  '<p>{a91f0c3be77d42c8a0b1|5c2e9d10f4ab67e3d8c2}',
  '<div><small>Advertisement</small><p>{Shoes for £20|Hats, half price}</div>',
  '<p>Sponsored: {Shoes for £20|Hats, half price}',
  '<p><b>Sponsored:</b> {Shoes for £20|Hats, half price}',
  '<div aria-label=Advertisement>{Shoes|Hats}</div>',
  '<h2>Most read</h2><ol><li>{Owls|Larks}<li>{Rooks|Owls}</ol><h2>Nests</h2>',
  '<div><header><h3>You may also like</h3></header><div><a href=/a>{Owls|Larks}</a></div></div>',
  '<aside><article><a href=/a>{Owls|Larks}</a></article></aside>',
  '<ul><li>{One<li>Two|Two<li>One}</ul>',
])('%s is no change', async (template) => {
  expect(await changes(...formsOf(template))).toEqual([]);
});

test.each([
  '<p>The museum had {12,000|13,000} visitors.',
  '<p>{12|14} visitors were hurt',
  '<p>The bridge opened {20|25} years ago.',
  '<p>Time: {19:30|20:00}',
  '<p>Now open {9:00|8:00}–17:00',
  '<p>Today: {9:00|8:00}–17:00',
  '<p>The list will be updated on {2|9} March 2026',
  '<p>Updated timetable: the bus leaves at {09:15|09:25}',
  '<p>The record is {02:01:39|02:00:35}',
  '<p>£{40|45} · 1,204 views · 3 minutes ago',
  '<p>Only {3|2} left in stock',
  '<p>Version {2.4.1|2.4.2}, part {AB1234|AB1235}',
  '<p>Session {2024|2025}',
  '<table><tr><td>Visitors<td>{1200|1300}</table>',
  '<p><span class=promo-price>£{40|45}</span>',
  '<aside><p>In stock, £{40|45}</aside>',
  '<div><span>Most popular</span><ul><li>{5|10} seats<li>Support</ul></div>',
  '<h2>Most read</h2><ol><li><a href=/a>Owls</a></ol><p>It costs £{40|45}.',
  '<section><p>It costs £{40|45}.<p>Advertisement<p>More text.</section>',
  '<ul><li>Advertising<li>Rent £{400|450}</ul>',
  '<h2>Downloads</h2><ul><li><a href=/a>Heron {1.2|1.3}</a></ul>',
])('%s is one change', async (template) => {
  expect(await changes(...formsOf(template))).toHaveLength(1);
});

test('what a second load shows to rotate is no change, and what is beside it still is', async () => {
  const page = (price, quote, number) => `<p>${quote}<p>It costs £${price} at our stall, number ${number} today.`;
  const [first, second, third] = ['Shoes for all', 'A hat is forever', 'Drink more tea'];
  expect(await changes(page(4, first, 11), page(4, second, 22))).not.toEqual([]);
  expect(await changes(page(4, first, 11), page(4, second, 22), page(4, third, 33))).toEqual([]);
  expect(await changes(page(4, first, 11), page(5, second, 22), page(5, third, 33))).toEqual([
    { before: expect.stringContaining('£4'), after: expect.stringContaining('£5') },
  ]);
  expect(await changes('<p>Shoes for all', '', '<p>Shoes for all')).toEqual([]);
});

test('a second load that was turned away hides no change', async () => {
  const [before, after, again] = await Promise.all(
    [`${STORY}<p>£4`, `${STORY}<p>£5`, '<h1>Slow down</h1>'].map((body) => samplePacked(body)),
  );
  expect(await realChanges({ before, after, again })).toEqual([{ before: '£4', after: '£5' }]);
});

test('what a copy failed to get has not gone from the page', async () => {
  const cutShort = { problems: [{ subject: 'content', reason: 'still-loading', weight: 'lost' }] };
  const noPicture = { problems: [{ subject: 'image', reason: 'timeout', weight: 'lost' }] };
  const pictured = ['<img src=$0>', { pictures: ['heron'] }];
  expect(await changes('<p>The end.', ['', cutShort])).toEqual([]);
  expect([await changes(pictured, ['', noPicture]), await changes(['', noPicture], pictured)]).toEqual([[], []]);
  expect(await changes('<p>The end.', '')).toEqual([{ before: 'The end.', after: '' }]);
});
