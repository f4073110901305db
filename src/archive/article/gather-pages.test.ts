import { expect, test } from 'vitest';
import { paginationOf } from '../../extract/pagination.ts';
import { gatherPages, isPage } from './gather-pages.ts';

const SITE = 'https://a.com';
const numbered = (...numbers: number[]) => numbers.map((number) => `<a href="?page=${number}">${number}</a>`).join('');

/** `site` answers a path with a page, or with nothing for one that fails. */
async function gather(start: string, site: (path: string, number: number) => object | undefined, rule?: string) {
  async function read(address: string) {
    const { pathname, search, searchParams } = new URL(address);
    const answer = site(pathname + search, Number(searchParams.get('page') ?? 1));
    if (!answer) return { reason: 'not-found', status: 404 } as const;
    const { path, text, title, links } = {
      path: pathname + search,
      text: search || pathname,
      title: 'Tides',
      links: '',
      ...answer,
    };
    const content = Object.assign(document.createElement('div'), { textContent: text });
    const page = new DOMParser().parseFromString(links, 'text/html');
    const pagination = paginationOf(page, SITE + path, rule && [...page.querySelectorAll(rule)]);
    return {
      url: SITE + path,

      article: { content, title, direction: 'ltr' },
      names: { title, headline: '' },
      pagination,
    };
  }
  const entries = await gatherPages((await read(SITE + start)) as any, read);
  return entries.map((entry) =>
    isPage(entry) ? entry.article.content.textContent : `${entry.reason} ${entry.url.slice(SITE.length)}`,
  );
}

test('an article opened in the middle is gathered from its start', async () => {
  expect(await gather('/a?page=2', () => ({ links: numbered(1, 2, 3) }))).toEqual(['?page=1', '?page=2', '?page=3']);
});

test('pages with titles of their own are gathered once their addresses have shown them to be one article', async () => {
  const onward = { '/a': '/a/2', '/a/2': '/a/3' };
  const site = (path: string) => ({ title: path, links: `<p class=pager><a href="${onward[path] ?? ''}">Next</a>` });
  expect(await gather('/a', site)).toEqual(['/a', '/a/2', '/a/3']);
});

test("a rule's link is followed back too, as far as it leads from each page to the next", async () => {
  const links = {
    '/other': '<a class=on href="/elsewhere">On</a>',
    '/a': '<a href="/other">Previous</a><a class=on href="/b">On</a>',
    '/b': '<a href="/a">Previous</a><a class=on href="/c">On</a>',
  };
  expect(await gather('/b', (path) => ({ title: path, links: links[path] ?? '' }), '.on')).toEqual(['/a', '/b', '/c']);
});

test("a rule's article that is opened at page 2 has its first page, or says that it is missing", async () => {
  const site = (_: string, number: number) => ({ links: number < 2 ? '<a class=on href="?page=2">On</a>' : '' });
  expect(await gather('/a?page=2', site, '.on')).toEqual(['?page=1', '?page=2']);
  const withoutFirst = (_: string, number: number) => (number === 1 ? undefined : {});
  expect(await gather('/a?page=2', withoutFirst, '.on')).toEqual(['not-found /a?page=1', '?page=2']);
});

test('a page that fails leaves a gap, and the pager leads past it', async () => {
  const pages = await gather('/a', (_, number) => (number === 2 ? undefined : { links: numbered(2, 3) }));
  expect(pages).toEqual(['/a', 'not-found /a?page=2', '?page=3']);
});

test('an earlier page that redirects to the first is a gap, but page 1 may redirect to the bare address', async () => {
  const links = numbered(1, 2, 3);
  const redirecting = (from: number) => (_: string, number: number) =>
    number === from ? { path: '/a', text: 'First', links } : { links };
  expect(await gather('/a?page=3', redirecting(2))).toEqual(['?page=1', 'leads-back /a?page=2', '?page=3']);
  expect(await gather('/a?page=2', redirecting(1))).toEqual(['First', '?page=2', '?page=3']);
});

test('stops at twenty pages and says so, but not when there are just twenty', async () => {
  const upTo = (last: number) => gather('/a', (_, number) => ({ links: number < last ? numbered(number + 1) : '' }));
  expect((await upTo(99)).slice(19)).toEqual(['?page=20', 'too-many-pages /a?page=21']);
  expect((await upTo(20)).slice(19)).toEqual(['?page=20']);
});

test.each([
  [
    'links back to the first',
    (path: string) => ({ links: `<a href="${path === '/a' ? '/b' : '/a'}">Next page</a>` }),
    ['/a', '/b'],
  ],
  ['repeats the text', (_: string, number: number) => ({ text: 'Same', links: numbered(number + 1) }), ['Same']],
  ['redirects to the first', () => ({ path: '/a', links: numbered(2) }), ['/a', 'leads-back /a?page=2']],
  ['has another title', (path: string) => ({ title: path, links: '<a href="/b">Next page</a>' }), ['/a']],
  [
    'redirects to a sign-in form',
    (path: string) => (path === '/a' ? { links: numbered(2) } : { path: '/login', title: 'Sign in' }),
    ['/a', 'refused /a?page=2'],
  ],
  [
    'needs scripts',
    (path: string) => (path === '/a' ? { links: numbered(2) } : { text: '' }),
    ['/a', 'unsupported /a?page=2'],
  ],
])('a next page that %s', async (_, site, expected) => expect(await gather('/a', site)).toEqual(expected));
