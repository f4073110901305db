import * as v from 'valibot';
import { ImportError } from '../../model/library/imported.ts';
import { type Importer, isPlainText, plainTextOf } from '../importer.ts';
import { entriesInTree } from './browser-tree.ts';
import type { Entry } from './entry.ts';
import { withFilesBeside } from './omnivore.ts';
import { entryOf, fieldsOf, kindsAmong, stringIn } from './records.ts';

/** Also after a comment or a code fence, so that such a file is told what is wrong with it. */
const JSON_START = /^\s*((\/\/|```).*\s+)?[{[]/;
const RecordSchema = v.record(v.string(), v.unknown());
/** Where an export, or the answer of a service's API, has its list. */
const LIST_NAMES = ['bookmarks', 'results', 'items', 'posts', '_embedded'];

const KarakeepSchema = v.object({
  bookmarks: v.array(v.looseObject({ content: v.nullable(RecordSchema), lists: v.optional(v.array(v.string())) })),
  lists: v.optional(v.array(v.object({ id: v.string(), name: v.string(), parentId: v.nullish(v.string()) }))),
});

const IdSchema = v.nullish(v.union([v.number(), v.string()]));
const LinkwardenSchema = v.object({
  collections: v.array(
    v.object({
      id: IdSchema,
      name: v.string(),
      parentId: IdSchema,
      links: v.array(RecordSchema),
    }),
  ),
  pinnedLinks: v.optional(v.array(RecordSchema)),
});
/** Where Linkwarden puts a link for which the user chose no collection. */
const LINKWARDEN_DEFAULT = 'Unorganized';

interface NestedList<Id> {
  name: string;
  parentId?: Id | null;
}

/** The bookmarks in a browser's or a service's JSON. */
export const jsonImporter: Importer = {
  evidence: 'syntax',
  recognises: (start) => isPlainText(start) && JSON_START.test(start),
  async read(file, location) {
    const json = parsed(await plainTextOf(file));
    const entries = entriesIn(json);
    return entries && withFilesBeside(entries, location);
  },
};

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new ImportError(/"(url|uri|href)"/.test(text) ? 'bad-json' : 'unknown-kind');
  }
}

function entriesIn(json: unknown): Entry[] | undefined {
  if (v.is(KarakeepSchema, json)) return entriesOfKarakeep(json);
  if (v.is(LinkwardenSchema, json)) return entriesOfLinkwarden(json);
  return entriesInTree(json) ?? entriesInList(json);
}

function entriesInList(json: unknown): Entry[] | undefined {
  if (Array.isArray(json)) {
    const records = json.map((record) => fieldsOf(v.is(RecordSchema, record) ? record : {}));
    // Much other JSON has an address and a title, so a third field of a bookmark is needed.
    const isBookmark = (names: string[]): boolean => kindsAmong(names).has('address') && kindsAmong(names).size > 2;
    const isExport = records.length === 0 || records.some((fields) => isBookmark([...fields.keys()]));
    return isExport ? records.map(entryOf) : undefined;
  }
  if (!v.is(RecordSchema, json)) return undefined;
  return LIST_NAMES.map((name) => entriesInList(json[name])).find(Boolean);
}

function entriesOfKarakeep({ bookmarks, lists = [] }: v.InferOutput<typeof KarakeepSchema>): Entry[] {
  const listsById = new Map(lists.map((list) => [list.id, list]));
  return bookmarks.map(({ content, lists: ids, ...bookmark }) => {
    const title = [bookmark.title, content?.title, content?.text].map(stringIn).find(Boolean);
    const folders = namesWithParents(ids ?? [], listsById);
    return { ...entryOf(fieldsOf({ ...bookmark, url: content?.url, title })), folders };
  });
}

function entriesOfLinkwarden({ collections, pinnedLinks = [] }: v.InferOutput<typeof LinkwardenSchema>): Entry[] {
  const byId = new Map(collections.map((collection) => [collection.id, collection]));
  // `importDate` is when the link was first saved, in the program that Linkwarden imported it from.
  const entryOfLink = ({ name, description, importDate, ...link }: Record<string, unknown>): Entry =>
    entryOf(fieldsOf({ ...link, title: name, note: description, createdAt: importDate ?? link.createdAt }));
  const collected = collections.flatMap(({ name, parentId, links }) => {
    const folders = [name, ...namesWithParents(parentId ? [parentId] : [], byId)].filter(
      (one) => one !== LINKWARDEN_DEFAULT,
    );
    return links.map((link) => ({ ...entryOfLink(link), folders }));
  });
  // A pinned link may be in somebody else's collection, which the export leaves out.
  const addresses = new Set(collected.map(({ address }) => address));
  return [...collected, ...pinnedLinks.map(entryOfLink).filter(({ address }) => !addresses.has(address))];
}

function namesWithParents<Id>(ids: Id[], lists: Map<Id, NestedList<Id>>): string[] {
  // The loop also visits the parents that it adds, each once, so it ends even if lists hold one another.
  const withParents = new Set(ids);
  for (const id of withParents) withParents.add(lists.get(id)?.parentId ?? id);
  return Array.from(withParents, (id) => lists.get(id)?.name ?? '');
}
