import { expect, test } from 'vitest';
import { DEFAULT_PLAN } from '../../model/rules/plan.ts';
import { buildArchive } from '../build-archive.ts';
import { snapshotOfMarkup } from '../snapshot-of-markup.ts';

async function save(markup: string, selectors: string[], plan = {}) {
  const requests: string[] = [];
  const { archive, summary } = await buildArchive(
    snapshotOfMarkup({ html: `<!doctype html><body>${markup}`, url: 'https://a.com/', encoding: 'UTF-8' }),
    {
      plan: { ...DEFAULT_PLAN, deletions: selectors.map((selector) => ({ selector, expected: true })), ...plan },
      download: ({ url }) => (requests.push(url), Promise.resolve({ reason: 'not-found' })),
      signal: new AbortController().signal,
      savedAt: '2024-03-01T00:00:00.000Z',
    },
  );
  return { html: archive.html, problems: archive.problems, summary, requests };
}

test('nothing is downloaded for a removed part, and a part within another counts once', async () => {
  const markup =
    '<style>.ad { background: url(back.png) }</style><div class=ad><img src=ad.png><iframe src=ad.html></iframe></div>';
  const { summary, requests } = await save(markup, ['.ad', 'img']);
  expect(requests).toEqual(['https://a.com/favicon.ico']);
  expect(summary).toMatchObject({ removed: 1, unmatched: [] });
});

test('selectors count positions in the page as it was', async () => {
  const { html } = await save('<p>One<p>Two<p>Three', ['p:nth-child(1)', 'p:nth-child(2)']);
  expect(html).toContain('Three');
  expect(html).not.toMatch(/One|Two/);
});

test('a selector that matches only in a frame is not called unmatched, and a bad one is named once', async () => {
  const { html, summary } = await save('<iframe srcdoc="<p class=ad>Advert</p>Text"></iframe>', [
    '.ad',
    '.gone',
    'a..b',
  ]);
  expect(html).not.toContain('Advert');
  expect(summary).toMatchObject({ removed: 1, unmatched: ['.gone'], invalid: ['a..b'] });
});

test('the sheets and symbols that the rest of the page uses outlive the part that held them', async () => {
  const nav =
    '<nav>Menu<style>h1 { color: teal }</style><svg><symbol id=star><circle r=7 /></symbol><symbol id=bars /></svg></nav>';
  const { html } = await save(`${nav}<h1><svg><use href=#star /></svg></h1>`, ['nav']);
  expect(html).toMatch(/teal[^]*<circle/);
  expect(html).not.toMatch(/Menu|bars/);
});

test.each(['html', 'body', '*'])('%s leaves an empty page', async (selector) => {
  expect((await save('<p>Words', [selector])).html).not.toContain('Words');
});

test('links become text, except those within the page', async () => {
  const { html } = await save('<a href=/away>Away</a><a href=#note>1</a><a href="/#note">2</a>', [], { links: 'text' });
  expect(html.match(/<a\b.*?>/g)).toEqual(['<a>', '<a href=#note>', '<a href=#note>']);
});

test("extra CSS comes after the page's own, in frames and shadow roots too, and stays CSS", async () => {
  const markup = `<b>A</b><style>b { color: red }</style><iframe srcdoc="<b>B</b>"></iframe>
    <div><template shadowrootmode=open><b>C</b></template></div>`;
  const { html } = await save(markup, [], { css: 'b { color: teal } b::after { content: "</style><img src=x>" }' });
  expect(html).toMatch(/red[^]*teal/);
  expect(html.match(/teal/g)).toHaveLength(3);
  expect(new DOMParser().parseFromString(html, 'text/html').images).toHaveLength(0);
});

const SENTENCES = 'The keeper trimmed the lamp and wrote up the log. '.repeat(8);
const STORY = `<nav>${SENTENCES}</nav><main><h1>Title</h1><p class=lead>${SENTENCES}<div class=body><p>${SENTENCES.repeat(4)}</div>
  <div class=ad><a href=//ads.test><img width=970 height=900></a></div><div id=comments>${SENTENCES.repeat(9)}</div></main>`;

test.each([
  [STORY, ['.body', 'nav', '.ad'], ['.body']],
  [STORY, ['main'], ['main']],
  [STORY, ['nav', '.ad', '#comments', '.lead'], undefined],
  [`<h1>Title</h1><div class='l-sidebar-fixed with-sidebar'><p>${SENTENCES}</div>`, ['p'], ['p']],
  ['<h1>Page 3</h1><div class=page><img width=800 height=1200></div>', ['.page'], ['.page']],
])('a rule that takes much of the main content is named: case %#', async (markup, selectors, named) => {
  const { problems } = await save(markup, selectors);
  expect(problems.find(({ reason }) => reason === 'removed-by-rule')?.selectors).toEqual(named);
});

test('what the user has just picked goes without a warning, and only from the top document', async () => {
  const { html, problems } = await save(`${STORY}<iframe srcdoc="<p class=body>Framed"></iframe>`, [], {
    picks: ['.body'],
  });
  expect(html).toContain('Framed');
  expect(html.match(/class=body/g)).toHaveLength(1);
  expect(problems.filter(({ subject }) => subject === 'content')).toEqual([]);
});
