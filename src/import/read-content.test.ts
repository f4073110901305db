import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { bookmarkOf } from './bookmarks/entry.ts';
import { folderOf } from './folder.ts';
import { IMPORTERS, readContent } from './read-content.ts';

const URL_A = 'https://birds.test/heron';
const ADDED = '2023-11-14T22:13:20.000Z';
const SECONDS = 1_700_000_000;

const ORDERS = [
  IMPORTERS.toReversed(),
  ...fc.sample(fc.shuffledSubarray(IMPORTERS, { minLength: IMPORTERS.length }), { numRuns: 8, seed: 1 }),
];

function readWith(importers: typeof IMPORTERS, content: BlobPart, beside: Record<string, string> = {}) {
  const files = Object.entries({ 'index.html': content, ...beside });
  const folder = folderOf(files.map(([path, text]) => ({ path, file: new File([text], path) })));
  const location = { folder, path: 'index.html', modified: 0 };
  return readContent(folder.get('index.html'), location, importers);
}

/** Every sample must give the same with the importers reversed and shuffled. */
async function read(content: BlobPart, beside?: Record<string, string>) {
  const outcomeWith = (importers: typeof IMPORTERS) =>
    readWith(importers, content, beside).then(JSON.stringify, String);
  const outcome = await outcomeWith(IMPORTERS);
  for (const importers of ORDERS) expect(await outcomeWith(importers)).toBe(outcome);
  return readWith(IMPORTERS, content, beside);
}

async function bookmarksIn(content: BlobPart) {
  const found = await read(content);
  return 'entries' in found ? found.entries.map(bookmarkOf) : found;
}

const json = JSON.stringify;

describe('bookmarks', () => {
  const heron = { url: URL_A, title: 'Héron', tags: ['grey', 'tall'], added: ADDED };
  const netscape = (links: string) => `<!DOCTYPE NETSCAPE-Bookmark-file-1><H1>Bookmarks</H1><DL><p>${links}</DL>`;
  const exports = {
    'a browser’s HTML': netscape(
      `<DT><H3 PERSONAL_TOOLBAR_FOLDER="true">Bar</H3><DL><p><DT><H3>tall</H3><DL><p>
       <DT><A HREF="${URL_A}" ADD_DATE="${SECONDS}" TAGS="grey">Héron</A></DL><p></DL><p>`,
    ),
    Chromium: json({
      roots: {
        other: {
          name: 'Other',
          children: [
            {
              name: 'grey',
              children: [{ name: 'tall', children: [{ name: 'Héron', url: URL_A, date_added: '13344473600000000' }] }],
            },
          ],
        },
      },
    }),
    Firefox: json({
      type: 'text/x-moz-place-container',
      children: [
        { root: 'menu', children: [{ title: 'Héron', uri: URL_A, tags: 'grey,tall', dateAdded: SECONDS * 1e6 }] },
      ],
    }),
    Pocket: `title,url,time_added,tags,status\nHéron,${URL_A},${SECONDS},grey|tall,unread\n`,
    'Pocket’s HTML': `<title>Pocket Export</title><h1>Unread</h1><ul><li><a href="${URL_A}" time_added="${SECONDS}" tags="grey,tall">Héron</a>`,
    Raindrop: `id,title,url,folder,tags,created\n1,Héron,${URL_A},tall,grey,${ADDED}`,
    Instapaper: `URL,Title,Selection,Folder,Timestamp,Tags\n${URL_A},Héron,,Unread,${SECONDS},"[""grey"",""tall""]"`,
    Pinboard: json([{ href: URL_A, description: 'Héron', time: ADDED, tags: 'grey tall' }]),
    Karakeep: json({
      bookmarks: [{ createdAt: SECONDS, title: 'Héron', tags: ['grey'], lists: ['1'], content: { url: URL_A } }],
      lists: [{ id: '1', name: 'tall', parentId: null }],
    }),
    Omnivore: json([{ url: URL_A, title: 'Héron', labels: ['grey', 'tall'], savedAt: ADDED }]),
    wallabag: json([{ url: URL_A, title: 'Héron', tags: ['grey', 'tall'], created_at: '2023-11-14T23:13:20+0100' }]),
    Linkwarden: json({
      collections: [
        { id: 1, name: 'tall', parentId: null, links: [] },
        {
          id: 2,
          name: 'Unorganized',
          parentId: 1,
          links: [{ name: 'Héron', url: URL_A, tags: [{ name: 'grey' }], importDate: ADDED, createdAt: '2025-01-01' }],
        },
      ],
      pinnedLinks: [{ name: 'Héron', url: URL_A }],
    }),
    Zotero: `\uFEFF"Key","Title","Url","Date","Date Added","Manual Tags","Automatic Tags"
"A1","Héron","${URL_A}","1999","2023-11-14 22:13:20","grey; tall",""`,
    'a spreadsheet that counts days': `Title,URL,Tags,Created\nHéron,${URL_A},grey|tall,45244.925926`,
    'a spreadsheet': `My links\r\n\r\nTitle;URL;Tags;Created\r\nHéron;${URL_A};grey, tall;14.11.2023 22:13:20\r\n;;;`,
  };

  it.each(Object.entries(exports))('are read from %s', async (_, text) => {
    expect(await bookmarksIn(text)).toMatchObject([heron]);
  });

  it('keep linkding’s description and notes, but not its own tags', async () => {
    const link = `<DT><A HREF="${URL_A}" TAGS="grey,linkding:archived">Heron</A><DD>One[linkding-notes]Two[/linkding-notes]`;
    expect(await bookmarksIn(netscape(link))).toMatchObject([{ tags: ['grey'], notes: ['One', 'Two'] }]);
  });

  it('get one tag for a folder with a comma in its name', async () => {
    const folder = `<DT><H3>Birds, large</H3><DL><p><DT><A HREF="${URL_A}">Heron</A></DL>`;
    expect(await bookmarksIn(netscape(folder))).toMatchObject([{ tags: ['Birds large'] }]);
  });

  it('get their articles and highlights from the files beside Omnivore’s list', async () => {
    const files = { 'content/heron.html': '<p>It waits.', 'highlights/heron.md': '> It waits. \n\nFor fish' };
    const { entries, parts } = await read(json([{ url: URL_A, title: '', savedAt: ADDED, slug: 'heron' }]), files);
    expect(entries[0].article).toBe('<p>It waits.');
    expect(bookmarkOf(entries[0])).toMatchObject({ passages: [{ quote: 'It waits.', note: 'For fish' }] });
    expect(parts).toEqual(Object.keys(files));
  });

  it.each([
    ['> One \n\nOf the page\n\n', [''], ['Of the page']],
    ['> One \n\n#fish\n\nMine\n\nOf the page\n\n\n\n> Two \n\nA\n\nB', ['#fish\n\nMine', 'A\n\nB'], ['Of the page']],
    ['First\n\nSecond\n\n\n\n> One \n\nMine\n', ['Mine'], ['First\n\nSecond']],
  ])('tell Omnivore’s notes on a page from those on a highlight (%#)', async (markdown, onPassages, notes) => {
    const list = json([{ url: URL_A, title: '', savedAt: ADDED, slug: 'heron' }]);
    const { entries } = await read(list, { 'highlights/heron.md': markdown });
    expect(bookmarkOf(entries[0])).toMatchObject({ notes, passages: onPassages.map((note) => ({ note })) });
  });

  it('get Zotero’s notes as text, its subject headings whole, and a DOI as their address', async () => {
    const notes = '<div><h1>Diet</h1> <p>Fish &amp; <a href=""https://f.test/"">frogs</a>; voles</p></div>; <p>Two</p>';
    const table = `"Title","DOI","Url","Notes","Manual Tags","Automatic Tags"\n"Heron","10.1/a#b","","${notes}","","Birds, Wading"`;
    expect(await bookmarksIn(table)).toMatchObject([
      {
        url: 'https://doi.org/10.1/a%23b',
        tags: ['Birds Wading'],
        notes: ['Diet\nFish & frogs (https://f.test/); voles', 'Two'],
      },
    ]);
  });

  it.each([String.raw`Say \"hi\"; go`, String.raw`Say \"hi\"`, 'C:\\'])(
    'may be titled %s in PHP’s table',
    async (title) => {
      const table = `Title;URL;Content\n"${title}";${URL_A};"<p class=""a"">\\"Wait\\" it said"\nEgret;${URL_A};\n`;
      expect(await bookmarksIn(table)).toMatchObject([{ title, url: URL_A }, { title: 'Egret' }]);
    },
  );

  it.each([
    [netscape(`<DT><H3>Archive</H3><DL><p><DT><A HREF="${URL_A}">Heron</A></DL>`), ['Archive']],
    [json({ roots: { other: { children: [{ name: 'Unread', children: [{ url: URL_A }] }] } } }), ['Unread']],
    [`url,title,folder\n${URL_A},Heron,Archive`, ['Archive']],
    [`url,title,folder\n${URL_A},Heron,Unsorted`, []],
    [`URL,Title,Selection,Folder\n${URL_A},Heron,,Archive`, []],
  ])('get a tag for each folder that the user made (%#)', async (text, tags) => {
    expect(await bookmarksIn(text)).toMatchObject([{ tags }]);
  });

  it.each(['Password', 'Why <meta charset="koi8-r"> garbles é', 'One | two'])(
    'may have the title %s',
    async (title) => {
      expect(await bookmarksIn(`${URL_A} | ${title}\n`)).toMatchObject([{ url: URL_A, title }]);
    },
  );

  it('say what is wrong with each row, and guess no date', async () => {
    const table = `url,title,created\n${URL_A},Heron,01/02/2024\njavascript:go(),Go,\n,Note,\n${URL_A},"Open,`;
    expect(await bookmarksIn(table)).toMatchObject([
      { added: undefined, isDateUnread: true },
      'not-web',
      'no-address',
      'open-quote',
    ]);
  });
});

describe('saved pages', () => {
  const saved = (url: string) => ({ page: { source: { file: { url }, savedAt: ADDED } } });

  it.each([
    `<html><!--\n Page saved with SingleFile \n url: ${URL_A} \n saved date: Tue Nov 14 2023 23:13:20 GMT+0100 (CET)\n--><p>Text`,
    `<html data-scrapbook-source="${URL_A}" data-scrapbook-create="20231114221320000"><p>Text`,
    `Date: Tue, 14 Nov 2023 22:13:20 -0000\nContent-Type: multipart/related; boundary=b\n\n--b\nContent-Type: text/html\nContent-Location: ${URL_A}\n\n<p>Text\n--b--\n`,
  ])('have the address and time that their program recorded (%#)', async (text) => {
    expect(await read(text)).toMatchObject(saved(URL_A));
  });

  it('have those of a MAFF’s description', async () => {
    const rdf = `<r xmlns:M="m"><M:originalurl resource="${URL_A}"/><M:archivetime resource="${ADDED}"/></r>`;
    expect(await read('<p>Text', { 'index.rdf': rdf })).toMatchObject(saved(URL_A));
  });

  it('are bookmarks where they only redirect', async () => {
    const html = `<html data-scrapbook-source="${URL_A}"><meta http-equiv="refresh" content="0; url=${URL_A}">`;
    expect(await bookmarksIn(html)).toMatchObject([{ url: URL_A }]);
  });
});

describe('a file that two importers recognise', () => {
  it('is a table, though most of its lines are addresses', async () => {
    expect(await bookmarksIn(`url,title\n${URL_A},Heron\n${URL_A},Heron`)).toMatchObject([
      { url: URL_A },
      { url: URL_A },
    ]);
  });

  it('is JSON, though a line of it reads as a header', async () => {
    const text = `{ "columns": [\n"url", "title"\n], "items": [{ "url": "${URL_A}", "title": "Heron", "tags": [] }] }`;
    expect(await bookmarksIn(text)).toMatchObject([{ url: URL_A, title: 'Heron' }]);
  });

  it('is the index of our own ZIP, though that is a page', async () => {
    expect(await read('<!doctype html><meta name="stillpage:index"><p>Pages')).toEqual({ entries: [] });
  });

  it('is given to neither where their evidence is equal', async () => {
    await expect(readWith([...IMPORTERS, ...IMPORTERS], '<p>Text')).rejects.toThrow('Two importers');
  });
});

it.each([
  ['empty', ' \n'],
  ['unknown-kind', 'A shopping list\nEggs'],
  ['unknown-kind', '<?xml version="1.0"?><rss><title>News</title></rss>'],
  ['unknown-kind', json({ name: 'a-package', url: URL_A })],
  ['unknown-kind', zipSync({ mimetype: strToU8('application/epub+zip') })],
  ['passwords', `name,url,username,password\nBirds,${URL_A},me,secret`],
  ['bad-json', `[{"url": "${URL_A}",`],
  ['bad-json', `// Mine\n[{"url": "${URL_A}"}]`],
  ['unknown-kind', new Uint8Array([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 0x0d])],
  ['damaged', 'mozLz40\0'],
  ['damaged', '%PDF-1.7\n1 0 obj'],
  ['damaged', zipSync({ 'index.html': strToU8('<p>Text') }).slice(0, 50)],
  ['damaged', 'Content-Type: multipart/related; boundary=b\n\n--b\nContent-Type: text/html\n\n<p>Te'],
])('refuses a file as %s (%#)', async (reason, content) => {
  await expect(read(content)).rejects.toMatchObject({ reason });
});
