import { expect, test } from 'vitest';
import { standInAmong } from '../../model/archive/problem.ts';
import { failureOfStandIn } from '../../model/failure.ts';
import { DEFAULT_PLAN, type Plan } from '../../model/rules/plan.ts';
import { alone, inSite, prose, SIGN_IN_FORM } from '../../testing/sample-stand-ins.ts';
import { buildArchive, type BuildOptions } from '../build-archive.ts';
import { failureText } from '../problem-text.ts';
import { snapshotOfMarkup } from '../snapshot-of-markup.ts';

const URL_OF_PAGE = 'https://post.test/story';
const ARTICLE = inSite('Story', `<article><h1>Story</h1>${prose(30)}<p class=pager><a href="?page=2">2</a></article>`);
const SIGN_IN = alone('Kirjaudu', SIGN_IN_FORM);

function picture() {
  const canvas = new OffscreenCanvas(400, 600);
  canvas.getContext('2d');
  return canvas.convertToBlob();
}

/** `next` is what any further page answers, and from where. */
async function problemsOf(
  html: string,
  options: Partial<BuildOptions>,
  plan: Partial<Plan> = {},
  next?: [string, string],
) {
  const { archive } = await buildArchive(snapshotOfMarkup({ html, url: URL_OF_PAGE, encoding: 'UTF-8' }), {
    plan: { ...DEFAULT_PLAN, ...plan },
    signal: new AbortController().signal,
    savedAt: '2026-01-02T03:04:05.000Z',
    download: async ({ kind, url }) =>
      kind === 'page' ? { url: next[0], body: new Blob([next[1]]) } : { url, body: await picture() },
    ...options,
  });
  return archive.problems.filter(({ subject }) => subject === 'page');
}

test('an error status becomes a problem, and that a failure with the same words', async () => {
  const problems = await problemsOf(ARTICLE, { visit: { status: 404 } });
  expect(failureText(failureOfStandIn(problems))).toBe('The site sent an error page instead (404).');
});

test('a page that was not visited, such as an imported one, is not judged', async () => {
  const html = alone('404 Not Found', '<h1>404 Not Found</h1>');
  expect(await problemsOf(html, { visit: {} })).toHaveLength(1);
  expect(await problemsOf(html, {})).toEqual([]);
});

test('the history is read only for a page that could be a stand-in', async () => {
  let reads = 0;
  const loadHistory = async () => ({ accepted: [], good: { title: `Read ${++reads}`, text: 'A line of the story' } });
  await problemsOf(ARTICLE, { visit: {}, loadHistory });
  expect(reads).toBe(0);
  expect(standInAmong(await problemsOf(SIGN_IN, { visit: {}, loadHistory }))).toBe('sign-in');
});

test('a further page that is a stand-in leaves a gap, in a copy that is still of the page', async () => {
  const problems = await problemsOf(ARTICLE, { visit: {} }, { mode: 'article' }, ['https://post.test/login', SIGN_IN]);
  expect(problems).toMatchObject([{ weight: 'lost', standIn: 'sign-in', url: `${URL_OF_PAGE}?page=2` }]);
  expect(standInAmong(problems)).toBeUndefined();
});

test("a comic's page that leads back to the first is missing", async () => {
  const html = alone('Story', '<img src=1.png width=800 height=1200><a href="?page=2">Next page</a>');
  const plan = { mode: 'images', chapter: { url: URL_OF_PAGE, title: 'Story' } } as const;
  expect(await problemsOf(html, { visit: {} }, plan, [URL_OF_PAGE, html])).toMatchObject([{ reason: 'leads-back' }]);
});

test('a stand-in without an article fails for what it is', async () => {
  const building = problemsOf(SIGN_IN, { visit: { askedFor: 'https://post.test/other' } }, { mode: 'article' });
  await expect(building).rejects.toMatchObject({ failure: { code: 'stand-in', standIn: 'sign-in' } });
});
