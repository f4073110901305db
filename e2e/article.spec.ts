import { seriousFindings } from './support/accessibility.ts';
import { expect, test } from './support/fixtures.ts';
import { png } from './support/pictures.ts';
import { setRules } from './support/site-rules.ts';

const STORY = 'http://gazette.test/tides/';
const SENTENCE = 'The tide comes in over the flats twice a day, and the birds move up the shore ahead of it. ';
const prose = (name: string) => `<p>${name}. ${SENTENCE.repeat(4)}</p>`.repeat(3);

const sitePage = (content: string) => `<!doctype html><html lang="en-GB"><title>Tides | Gazette</title>
  <meta name="author" content="A. Writer"><meta property="article:published_time" content="2024-03-01T23:30:00-08:00">
  <link rel="next" href="/next-story"><style>body { font-family: SiteFont } .phone { display: none }</style>
  <nav><a href="/">Menu text</a></nav><article><h1>Tides</h1>${content}</article><footer>Footer text</footer>`;

const storyPage = (number: number, more = '') =>
  sitePage(`${prose(`Part ${number}`)}<p class="offer">Offer text. ${SENTENCE}</p>
    <figure><img src="chart.png" alt="Chart" width="300" height="200"><figcaption>Caption ${number}</figcaption></figure>
    <p>Measured at the pier<sup><a href="#note">${number}</a></sup>.</p>${more}<ol class="footnotes"><li id="note">Note ${number}</ol>
    <nav class="pagination"><a href="/tides/">1</a> <a href="/tides/2/">2</a> <a href="/tides/3/">3</a></nav>`);

const FIRST = `<p class="phone">Phone text. ${SENTENCE}</p><pre>if (high) {\n  wait();\n}</pre>
  <table><tr><th>Day<th>Metres<tr><td>Monday<td>4.2</table><p>So <math><msqrt><mi>h</mi></msqrt></math> grows.</p>
  <div><template shadowrootmode="open"><p>Shadow text. <slot></slot></p></template>Slotted text. ${SENTENCE}</div>`;
const LAST = `<p onclick="alert(1)">Read <a href="javascript:alert(1)">this</a> and <a href="map">the map</a>.</p>
  <script>document.title = 'ran'</script><p><img data-src="late.png" class="lazyload" alt="Late" width="300"></p>`;

test.beforeEach(({ server }) =>
  server.serve({
    [STORY]: storyPage(1, FIRST),
    [`${STORY}2/`]: storyPage(2),
    [`${STORY}3/`]: storyPage(3, LAST),
    [`${STORY}chart.png`]: png(301, 200),
    [`${STORY}2/chart.png`]: png(302, 200),
    [`${STORY}3/chart.png`]: png(303, 200),
    [`${STORY}3/late.png`]: png(304, 200),
  }),
);

test('the menu item joins a three-page article into a reading copy', async ({ server, extension }) => {
  await setRules(extension, [
    { site: 'gazette.test', delete: ['.offer', 'nav'], settings: { keepOriginalImages: true } },
  ]);
  const page = await extension.open(STORY);
  await extension.menu(page, 'save-article');
  const saved = await extension.outcome(page);
  expect(saved.problems).toEqual([]);
  expect(saved.fileName).toMatch(/ Tides\.html$/);
  expect(saved.html).not.toMatch(/(Menu|Footer|Offer|Phone) text|SiteFont|<script|onclick|javascript:/);
  expect(server.requestsFor('http://gazette.test/next-story')).toEqual([]);
  const popup = await extension.popup(page);
  await popup.shows(/3 pages joined[^]*Removed 9 parts/);
  await popup.close();

  const { page: copy, requests } = await extension.openCopy(saved.fileName);
  await expect(copy.locator('header')).toHaveText('TidesA. Writer · 1 March 2024gazette.test/tides/');
  await expect(copy.locator('header a')).toHaveAttribute('href', STORY);
  await expect(copy.locator('html')).toHaveAttribute('lang', 'en-GB');
  await expect(copy.locator('article')).toContainText(/Part 1[^]*Shadow text\. Slotted text[^]*Part 2[^]*Part 3/);
  await expect(copy.locator('figcaption')).toHaveText(['Caption 1', 'Caption 2', 'Caption 3']);
  await expect(copy.locator('pre, th, math > msqrt')).toHaveText(['if (high) {\n  wait();\n}', 'Day', 'Metres', 'h']);
  expect(await copy.evaluate(() => Array.from(document.images, (image) => image.naturalWidth))).toEqual([
    301, 302, 303, 304,
  ]);
  await expect(copy.getByRole('link', { name: 'the map' })).toHaveAttribute('href', `${STORY}3/map`);
  await copy.getByRole('link', { name: '2', exact: true }).click();
  await expect(copy.locator(':target')).toHaveText('Note 2');
  expect(await seriousFindings(copy)).toEqual([]);
  await copy.emulateMedia({ colorScheme: 'dark' });
  await expect(copy.locator('body')).toHaveCSS('background-color', 'rgb(27, 29, 31)');
  await copy.emulateMedia({ media: 'print' });
  await expect(copy.locator('body')).toHaveCSS('color', 'rgb(0, 0, 0)');
  expect(requests).toEqual([]);
});

test('a page that fails is stated in the popup and in its place in the file', async ({ server, extension }) => {
  server.serve({ [`${STORY}2/`]: (_, response) => response.writeHead(404).end() });
  const page = await extension.open(STORY);
  const saved = await extension.save(page, 'save-article');
  const popup = await extension.popup(page);
  await popup.shows(/1 thing is missing[^]*2 pages joined[^]*The server does not have it/);
  await popup.close();
  const copy = (await extension.openCopy(saved.fileName)).page;
  await expect(copy.locator('article')).toContainText(
    /Part 1[^]*tides\/2\/[^]*The server does not have it \(404\)[^]*Part 3/,
  );
});

test('a server error on one page does not cost the next', async ({ server, extension }) => {
  const address = (number: number) => `http://gazette.test/tides?page=${number}`;
  const pager = [1, 2, 3].map((number) => `<a href="${address(number)}">${number}</a>`).join(' ');
  server.serve({
    [address(1)]: sitePage(`${prose('Part 1')}<nav>${pager}</nav>`),
    [address(2)]: (_, response) => response.writeHead(500).end(),
    [address(3)]: sitePage(`${prose('Part 3')}<nav>${pager}</nav>`),
  });
  const saved = await extension.save(await extension.open(address(1)), 'save-article');
  expect(saved.problems).toMatchObject([{ url: address(2), reason: 'server-error' }]);
  expect(saved.html).toContain('Part 3');
});

test('a copy that lacks a passage of the page says so, and offers the whole page', async ({ server, extension }) => {
  server.serve({
    [STORY]: `${sitePage(prose('Story').repeat(2))}<div><div><div class="related-promo">${prose('Letter')}<p>Letter. ${SENTENCE.repeat(4)}</div></div></div>`,
  });
  const page = await extension.open(STORY);
  const saved = await extension.save(page, 'save-article');
  expect(saved.problems).toMatchObject([{ reason: 'left-out', weight: 'lost' }]);
  const popup = await extension.popup(page);
  await popup.shows('may be part of the article');
  await popup.click('Save the whole page');
  await popup.shows('Saved');
  expect((await extension.outcome(page)).html).toContain('Letter');
});

test("a rule's selectors beat the automatic choices, and one that misses is named", async ({ server, extension }) => {
  server.serve({
    'http://gazette.test/a': sitePage(
      `${prose('Long text')}<div class="mine">First <a href="/c">words</a></div><a class="on" href="/b">On</a>`,
    ),
    'http://gazette.test/b': '<title>Another title</title><div class="mine">Last words</div>',
  });
  await setRules(extension, [
    {
      site: 'gazette.test',
      article: '.mine',
      nextPage: '.on',
      links: 'text',
      descriptor: { chapterTitle: 'literal:Described', author: 'literal:B. Writer' },
      css: 'h1 { color: rgb(1, 2, 3) }',
    },
  ]);
  const saved = await extension.save(await extension.open('http://gazette.test/a'), 'save-article');
  expect(saved.summary).toMatchObject({ pagesJoined: 2, unmatched: [] });
  const copy = (await extension.openCopy(saved.fileName)).page;
  await expect(copy.locator('section')).toHaveText(['First words', 'Last words']);
  await expect(copy.locator('article').getByRole('link')).toHaveText(['gazette.test/a']);
  await expect(copy.locator('header')).toContainText('DescribedB. Writer');
  await expect(copy.locator('h1')).toHaveCSS('color', 'rgb(1, 2, 3)');

  const automatic = await extension.save(await extension.open(STORY), 'save-article');
  expect(automatic.html).toContain('Part 1');
  expect(automatic.summary.unmatched).toEqual(['.mine', '.on']);
});

test('where there is no article, the popup says so and offers the whole page', async ({ server, extension }) => {
  server.serve({ 'http://gazette.test/': '<title>Sign in</title><form><label>Your name <input></label></form>' });
  const page = await extension.open('http://gazette.test/');
  const popup = await extension.popup(page);
  await popup.click('Save article');
  await popup.shows('No article was found');
  await popup.click('Save page');
  await popup.shows('Saved');
  expect((await extension.outcome(page)).html).toContain('Your name');
});

test("an article in the site's own frame keeps what its CSS means, and its drawings", async ({ server, extension }) => {
  server.serve({
    'http://gazette.test/framed': '<title>Gazette</title><iframe src="/inner/" width="900" height="700"></iframe>',
    'http://gazette.test/inner/':
      sitePage(`<style>.k { font-style: italic } .line { fill: none; stroke: teal } .icon { width: 1em }</style>
      ${prose('Framed')}<p>The <span class="k">Gazette</span> <svg class="icon" viewBox="0 0 512 512"><circle r="99" /></svg> says so.</p>
      <figure><svg viewBox="0 0 400 100"><path class="line" d="M0 0L200 90L400 0" /></svg><figcaption>Curve</figcaption></figure>
      <figure><canvas></canvas><figcaption>Bars</figcaption></figure><p><img src="chart.png" alt=""></p>${prose('End')}
      <script>document.querySelector('canvas').getContext('2d').fillRect(9, 9, 50, 50)</script>`),
    'http://gazette.test/inner/chart.png': png(250, 200),
  });
  const saved = await extension.save(await extension.open('http://gazette.test/framed'), 'save-article');
  expect(saved.problems).toEqual([]);
  const copy = (await extension.openCopy(saved.fileName)).page;
  await expect(copy.getByText('Gazette', { exact: true })).toHaveCSS('font-style', 'italic');
  await expect(copy.locator('svg > *')).toHaveCSS('stroke', 'rgb(0, 128, 128)');
  expect(await copy.evaluate(() => Array.from(document.images, (image) => image.naturalWidth))).toEqual([300, 250]);
});

test('a thread keeps its shortest answer, and the popup says what kind of page it was', async ({
  server,
  extension,
}) => {
  const post = (name: string, words: string) =>
    `<div class="answer"><div class="author">${name}</div><time>3 May 2024</time><div class="words">${words}</div></div>`;
  server.serve({
    [STORY]: `<title>Tides</title><h1>Tides</h1>${post('Ada', prose('Why'))}${post('Ben', prose('Because'))}${post('Cy', 'Agreed')}`,
  });
  const page = await extension.open(STORY);
  const saved = await extension.save(page, 'save-article');
  const popup = await extension.popup(page);
  await popup.shows('Saved as a thread');
  await popup.close();
  const copy = (await extension.openCopy(saved.fileName)).page;
  await expect(copy.locator('section')).toContainText(/Ada[^]*Why[^]*Cy\s*3 May 2024\s*Agreed/);
});
