import { decodePage } from '../../fetch/decode-page.ts';
import { type Importer, isMarkup } from '../importer.ts';
import type { Entry } from './entry.ts';
import { entryOf, isReadingState } from './records.ts';

const NETSCAPE = /^\s*(<!--.*?-->\s*)?<!doctype\s+netscape-bookmark/is;
/** For a file that has lost its doctype. */
const NETSCAPE_LIST = /<h1[^>]*>[^<]*<\/h1>\s*<dl>\s*<p>\s*<dt>/i;
const SERVICE_LIST = /<title>\s*(Pocket Export|Instapaper: Export|Read It Later Export)\s*</i;
const PINBOARD_XML = /^\s*(<\?xml[^>]*>\s*)?<posts[\s>]/;
const RECOGNISED_WITHIN = 2000;

/** Folders that the user did not make: by the marks of Chromium, Firefox and Safari, or by name at the top. */
const OWN_FOLDER = '[personal_toolbar_folder], [unfiled_bookmarks_folder], [id^="com.apple."]';
const OWN_FOLDER_NAME =
  /^(favou?rites( bar)?|bookmarks( bar| menu| toolbar)?|(other|mobile) (bookmarks|favou?rites)|unsorted|unlabeled)$/i;

/** The HTML that browsers and services export, and Pinboard's XML. */
export const markupImporter: Importer = {
  evidence: 'signature',
  recognises(start) {
    const top = start.slice(0, RECOGNISED_WITHIN);
    return isMarkup(top) && [NETSCAPE, NETSCAPE_LIST, SERVICE_LIST, PINBOARD_XML].some((form) => form.test(top));
  },
  async read(file) {
    const { html } = await decodePage(file);
    if (PINBOARD_XML.test(html)) return { entries: entriesInPosts(html) };
    const page = new DOMParser().parseFromString(html, 'text/html');
    return { entries: page.querySelector('dt') ? entriesInFolders(page) : entriesInSections(page) };
  },
};

/** A folder is a heading and the list that follows it, wherever the parser has put that among the unclosed tags. */
function entriesInFolders(page: Document): Entry[] {
  const foldersOfList = new Map<Element | null | undefined, string[]>();
  const entries: Entry[] = [];
  let heading: Element | undefined;
  for (const element of page.querySelectorAll('h3, dl, dt > a')) {
    const folders = foldersOfList.get(element.parentElement?.closest('dl')) ?? [];
    if (element.localName === 'a') entries.push({ ...entryOfLink(element), ...describedAfter(element), folders });
    else if (element.localName === 'dl') foldersOfList.set(element, withFolder(folders, heading));
    heading = element.localName === 'h3' ? element : undefined;
  }
  return entries;
}

function withFolder(parents: string[], heading: Element | undefined): string[] {
  if (!heading || heading.matches(OWN_FOLDER)) return parents;
  const name = heading.textContent.trim();
  return parents.length === 0 && OWN_FOLDER_NAME.test(name) ? parents : [...parents, name];
}

function entryOfLink(link: Element): Entry {
  return {
    address: link.getAttribute('href') ?? '',
    title: link.textContent,
    time: link.getAttribute('add_date') ?? link.getAttribute('time_added') ?? '',
    tags: [link.getAttribute('tags') ?? ''],
  };
}

/** linkding has a bookmark's notes inside its description, and Raindrop has each highlight as a quotation. */
function describedAfter(link: Element): Pick<Entry, 'notes' | 'passages'> {
  const notes: string[] = [];
  const quotes: Element[] = [];
  let next = link.parentElement?.nextElementSibling;
  for (; next?.localName === 'dd'; next = next.nextElementSibling) {
    const quote = next.querySelector('blockquote[color]');
    if (quote) quotes.push(quote);
    else notes.push(...next.textContent.split(/\[\/?linkding-notes\]/));
  }
  return { notes, passages: quotes.map(({ textContent }) => ({ quote: textContent, note: '' })) };
}

/** Pocket's and Instapaper's: a heading for each folder, with a list of links under it. */
function entriesInSections(page: Document): Entry[] {
  const entries: Entry[] = [];
  let folder = '';
  for (const element of page.querySelectorAll('h1, li > a')) {
    if (element.localName === 'h1') folder = element.textContent;
    else entries.push({ ...entryOfLink(element), folders: isReadingState(folder) ? [] : [folder] });
  }
  return entries;
}

/** As HTML, each of these empty elements would be nested in the one before it. */
function entriesInPosts(xml: string): Entry[] {
  const posts = new DOMParser().parseFromString(xml.trim(), 'text/xml').querySelectorAll('post');
  return Array.from(posts, ({ attributes }) =>
    entryOf(new Map(Array.from(attributes, ({ name, value }) => [name, value]))),
  );
}
