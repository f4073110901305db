/** The services export much the same fields under different names, as the rows of a table or as JSON objects. */
import * as v from 'valibot';
import type { Credits } from '../../archive/article/masthead.ts';
import type { MarkedPassage } from '../../model/library/bookmark.ts';
import type { Entry } from './entry.ts';

/** By names as `fieldName` gives them. */
export type Fields = Map<string, unknown>;

const NAMES = {
  address: ['url', 'href', 'link'],
  title: ['title', 'websitetitle'],
  time: ['timeadded', 'timestamp', 'created', 'createdat', 'creationdate', 'dateadded', 'savedat', 'time'],
  tags: ['tags', 'tagnames', 'labels', 'tag'],
  folder: ['folder'],
  notes: ['note', 'notes', 'extended', 'selection'],
  passages: ['highlights', 'annotations'],
};

/** Pocket and Instapaper file a page under these until the user chooses a folder. */
export const isReadingState = (folder: string): boolean =>
  /^(unread|archive|read archive|starred)$/i.test(folder.trim());

export const fieldName = (written: string): string => written.toLowerCase().replace(/[^a-z]/g, '');

export function fieldsOf(record: object): Fields {
  return new Map(Object.entries(record).map(([name, value]) => [fieldName(name), value]));
}

/** Which of a bookmark's fields (address, title, time…) have one of these names. */
export function kindsAmong(names: string[]): Set<string> {
  const found = Object.entries(NAMES).filter(([, known]) => known.some((name) => names.includes(name)));
  return new Set(found.map(([kind]) => kind));
}

export function stringIn(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}

export function entryOf(fields: Fields): Entry {
  const valuesOf = (kind: keyof typeof NAMES): unknown[] => NAMES[kind].map((name) => fields.get(name));
  const first = (kind: keyof typeof NAMES): string => valuesOf(kind).map(stringIn).find(Boolean) ?? '';
  // `description` is the title in Pinboard, and a note in linkding. Elsewhere it is the page's own summary, and is dropped.
  const description = stringIn(fields.get('description'));
  const isPinboard = fields.has('href') && !fields.has('title');
  const isLinkding = fields.has('tagnames');
  return {
    address: first('address'),
    title: isPinboard ? description : first('title'),
    time: first('time'),
    tags: valuesOf('tags').flatMap((tags) => tagsOf(tags, isPinboard ? /\s+/ : /[|,]/)),
    folders: isDefaultFolder(first('folder'), fields) ? [] : first('folder').split('/'),
    notes: [isLinkding ? description : '', ...valuesOf('notes').map(stringIn)],
    passages: valuesOf('passages').flatMap(passagesOf),
    article: articleOf(fields),
    credits: creditsOf(fields),
    slug: stringIn(fields.get('slug')),
  };
}

/** Only Instapaper's table has a column "Selection". In Raindrop's, a folder "Archive" is the user's own. */
function isDefaultFolder(folder: string, fields: Fields): boolean {
  return fields.has('selection') ? isReadingState(folder) : /^unsorted$/i.test(folder.trim());
}

const JsonListSchema = v.pipe(v.string(), v.parseJson(), v.array(v.unknown()));

function tagsOf(value: unknown, separator: RegExp): string[] {
  if (Array.isArray(value)) return value.map(nameOfTag);
  const text = stringIn(value).trim();
  // Instapaper has a JSON list in the cell.
  const list = v.safeParse(JsonListSchema, text);
  return list.success ? list.output.map(nameOfTag) : text.split(separator);
}

const TagSchema = v.object({ name: v.optional(v.string()), label: v.optional(v.string()) });

function nameOfTag(tag: unknown): string {
  return v.is(TagSchema, tag) ? (tag.name ?? tag.label ?? '') : stringIn(tag);
}

const PassageSchema = v.object({
  quote: v.nullish(v.string()),
  text: v.nullish(v.string()),
  note: v.nullish(v.string()),
});

/** Raindrop's table has them as one text. In wallabag's objects `text` is the note, and in Raindrop's the passage. */
function passagesOf(value: unknown): MarkedPassage[] {
  if (Array.isArray(value))
    return value
      .filter((passage) => v.is(PassageSchema, passage))
      .map(({ quote, text, note }) => (quote ? { quote, note: text ?? '' } : { quote: text ?? '', note: note ?? '' }));
  return stringIn(value)
    .split(/^Highlight:/m)
    .map((passage) => {
      const [quote = '', ...note] = passage.split(/^Note:/m);
      return { quote, note: note.join('').trim() };
    });
}

/** Where wallabag could not fetch a page, it holds its own apology. */
const NO_ARTICLE = /^\s*(wallabag can't retrieve contents|\[unable to retrieve)/i;

function articleOf(fields: Fields): string | undefined {
  const html = stringIn(fields.get('content'));
  return html.includes('<') && !NO_ARTICLE.test(html) ? html : undefined;
}

function creditsOf(fields: Fields): Credits {
  const authors = [fields.get('author') ?? fields.get('publishedby')].flat().map(stringIn);
  return {
    author: authors.filter(Boolean).join(', '),
    published: stringIn(fields.get('publishedat')),
    language: stringIn(fields.get('language')).replace('_', '-'),
  };
}
