import { beforeAll, expect, test } from 'vitest';
import fontUrl from '../../../e2e/pages/font-face-api/fonts/latin.woff2?url';
import { DEFAULT_PLAN } from '../../model/rules/plan.ts';
import { buildArchive } from '../build-archive.ts';
import { problemText } from '../problem-text.ts';
import { snapshotOfMarkup } from '../snapshot-of-markup.ts';
import { buildChecked } from './build-checked.ts';
import { checkCopy, problemsOf } from './check-copy.ts';
import { inkOf, appearanceOf } from './appearance-of.ts';
import { visibilityNow } from './visibility.ts';

const VIEWPORT = { width: 800, height: 600, isDark: false, steadyUntil: Infinity };
const rows = Array.from({ length: 6 }, (_, n) => `<tr><td>Trial${n}</td><td>${n * 7}</td></tr>`).join('');
const pageWith = (font, picture) => `<!doctype html><html><head><title>Report</title>
  <style>@font-face { font-family: Own; src: url(${font}) } .lead { font: 30px Own, monospace }</style>
  <style>.card { padding: 30px; background: navy; color: white } .note { display: none }</style></head><body>
  <h2>Summary</h2><p class=lead>Illicit little mill</p><div class=card>A card</div><p class=note>Unseen</p>
  <h2>Figure</h2><img src=${picture} width=200 height=100>
  <h2>Results</h2><table><tbody>${rows}</tbody></table>
  <h2>Method</h2><div id=method>We counted.</div></body></html>`;

let files, snapshot;

/** Shows the page, and notes the appearance of each element as a capture does. */
beforeAll(async () => {
  const canvas = new OffscreenCanvas(200, 100);
  canvas.getContext('2d').fillRect(0, 0, 150, 100);
  files = { '/own.woff2': await (await fetch(fontUrl)).blob(), '/figure.png': await canvas.convertToBlob() };
  const frame = Object.assign(document.createElement('iframe'), VIEWPORT);
  frame.srcdoc = pageWith(...Object.values(files).map((file) => URL.createObjectURL(file)));
  await new Promise((resolve) => document.body.append(Object.assign(frame, { onload: resolve })));
  const page = frame.contentDocument;
  await page.fonts.load('30px Own');

  snapshot = snapshotOfMarkup({ html: pageWith('own.woff2', 'figure.png'), url: 'https://a.test/', encoding: 'UTF-8' });
  const [visibilityOf, context] = [visibilityNow(), page.createElement('canvas').getContext('2d')];
  const observe = (record, element) => {
    const appearance = {
      ...appearanceOf(element, visibilityOf),
      picture: element.localName === 'img',
      ink: inkOf(element, context),
    };
    if (element.matches('body *')) record.live = { appearance };
    const children = record.children?.filter((child) => typeof child !== 'string') ?? [];
    children.forEach((child, index) => observe(child, element.children[index]));
  };
  const tree = JSON.parse(await snapshot.tree.text());
  observe(tree, page.documentElement);
  snapshot.tree = new Blob([JSON.stringify(tree)]);
  frame.remove();
  const face = { family: 'Own', weight: '400', style: 'normal', stretch: 'normal', unicodeRange: 'U+0-10FFFF' };
  snapshot.live = {
    viewport: VIEWPORT,
    frameId: 0,
    pixelRatio: 1,
    sheets: [],
    adopted: [],
    sheetFiles: new Map(),
    requests: new Map(),
    earlierBases: [],
    fromServiceWorker: new Set(),
    photographed: new Set(),
    registeredProperties: [],
    fonts: {
      faces: [{ ...face, status: 'loaded' }],
      uses: [{ families: 'Own, monospace', weight: 400, italic: false, text: 'Illicit little mill' }],
    },
  };
});

const options = (changed = {}) => ({
  plan: DEFAULT_PLAN,
  signal: new AbortController().signal,
  savedAt: '2026-01-02T03:04:05.000Z',
  download({ url }) {
    const body = files[new URL(url).pathname];
    return Promise.resolve(body ? { url, body } : { reason: 'not-found' });
  },
  ...changed,
});

async function findingsAfter(damage) {
  const sampled = [];
  const { archive } = await buildArchive(snapshot, options({ sampled }));
  const html = damage(archive.html);
  const mismatches = await checkCopy(
    { archive: { ...archive, html }, sampled, removed: 0 },
    DEFAULT_PLAN,
    options().signal,
  );
  return problemsOf(mismatches).map((problem) => problemText(problem));
}

test('a good copy is checked, has no problem and keeps no sample number', async () => {
  const { archive, isChecked } = await buildChecked(snapshot, options());
  expect({ isChecked, problems: archive.problems }).toEqual({ isChecked: true, problems: [] });
  expect(archive.html).not.toMatch(/data-sp-\d/);
});

test.each([
  ['a sheet', /<style>[^<]*\.card[^<]*<\/style>/, '', 'Text under “Summary” shows, although the page hid it'],
  ['a font', /@font-face\s*{[^}]*}/, '', 'Text under “Summary” is in another font'],
  ['a picture', /(<img[^>]*src=)\S+/, '$1data:,', 'A picture under “Figure” is blank'],
  ['a row', /<tr[^>]*><td[^>]*>Trial3.*?(?=<tr)/, '', 'The table under “Results” is missing, in whole or in part'],
  ['a word', 'We counted.', 'We.', 'Text under “Method” is missing, in whole or in part'],
  ['a block', /id="?method"?/, 'style=opacity:0', 'Text under “Method” is missing, in whole or in part'],
  [
    'the height of a table',
    '<table',
    '<table style=display:block;height:100px',
    'The table under “Results” is cut short',
  ],
])('the loss of %s is caught and named', async (_, part, replacement, finding) => {
  expect(await findingsAfter((html) => html.replace(part, replacement))).toContain(finding);
});

test.each([
  ['shrinking', { image: () => Promise.resolve(new Blob(['spoilt'], { type: 'image/png' })) }],
  ['subsetting', { font: () => Promise.resolve(new Blob(['spoilt'], { type: 'font/woff' })) }],
])('a copy that %s spoilt is built again without it', async (_, shrinker) => {
  const { archive, isChecked, timings } = await buildChecked(snapshot, options({ shrinker }));
  expect({ isChecked, problems: archive.problems }).toEqual({ isChecked: true, problems: [] });
  expect(timings).toHaveProperty('repair');
});

test('what a rule removed is no difference', async () => {
  const plan = { ...DEFAULT_PLAN, deletions: [{ selector: '.card, img', expected: true }] };
  const { archive, isChecked } = await buildChecked(snapshot, options({ plan }));
  expect({ isChecked, problems: archive.problems }).toEqual({ isChecked: true, problems: [] });
});

test('a page that no tab showed is not called checked', async () => {
  const { archive, isChecked } = await buildChecked({ ...snapshot, live: undefined }, options());
  expect({ isChecked, problems: archive.problems }).toEqual({ isChecked: false, problems: [] });
});
