/** Keeps the search index in step with the versions. Indexing a version's words is slow, so no save waits for it. */
import { PageSchema, type Version } from '../../model/library/library-page.ts';
import { announce } from '../changes.ts';
import { intact, read, write } from '../database.ts';
import type { Readable, Writable } from '../schema.ts';
import { additionsFor, addToIndex, unindexVersions, weighTerms } from './word-index.ts';

export const INDEX_LOCK = 'indexing';
export const BATCH_VERSIONS = 128;
const BATCH_CHARACTERS = 5_000_000;

export interface Indexable {
  id: number;
  heading: string;
  text: string;
}

/** What a search finds a version by, besides its text. */
export function headingOf({ meta: { title, author, series, url } }: Pick<Version, 'meta'>): string {
  return [title, author, series, URL.parse(url)?.hostname].join('\n');
}

export async function queueForIndex(
  stores: Writable<'unindexed'>,
  version: Pick<Version, 'id' | 'meta'>,
): Promise<void> {
  await stores.unindexed.put(headingOf(version), version.id);
}

export async function removeFromIndex(stores: Writable<'unindexed' | 'words'>, ...ids: number[]): Promise<void> {
  await Promise.all(ids.map((id) => stores.unindexed.delete(id)));
  await unindexVersions(stores, ids);
}

/** A page of the extension may index too, and the lock keeps it from doing the worker's batch again. */
export function indexWaitingVersions(): Promise<void> {
  return navigator.locks.request(INDEX_LOCK, async () => {
    for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) {
      const additions = additionsFor(
        batch.map(({ id, heading, text }) => ({ id, weights: weighTerms(heading, text) })),
      );
      await write(['unindexed', 'words'], async (stores) => {
        // If one was deleted meanwhile, the batch is made again without it.
        if ((await Promise.all(batch.map(({ id }) => stores.unindexed.count(id)))).includes(0)) return;
        await Promise.all([addToIndex(stores, additions), ...batch.map(({ id }) => stores.unindexed.delete(id))]);
      });
      announce('pages', []);
    }
  });
}

function nextBatch(): Promise<Indexable[]> {
  return read(['unindexed', 'details'], async (stores) => {
    const [ids, headings] = await Promise.all([
      stores.unindexed.getAllKeys(null, BATCH_VERSIONS),
      stores.unindexed.getAll(null, BATCH_VERSIONS),
    ]);
    return withTexts(
      stores,
      ids.map((id, place) => ({ id, heading: headings[place] ?? '' })),
    );
  });
}

/** As many of the first versions as one batch has room for, with their texts. */
export async function withTexts(
  { details }: Readable<'details'>,
  versions: Omit<Indexable, 'text'>[],
): Promise<Indexable[]> {
  const batch = [];
  let characters = 0;
  for (const version of versions) {
    const text = String((await details.get(version.id))?.text ?? '');
    batch.push({ ...version, text });
    characters += text.length;
    if (characters > BATCH_CHARACTERS) break;
  }
  return batch;
}

/** Makes the index anew from the versions. If it is cut off, the next worker goes on with it. */
export async function rebuildIndex(): Promise<void> {
  await write(['pages', 'unindexed', 'words', 'flags'], async (stores) => {
    await Promise.all([stores.words.clear(), stores.flags.delete('index outdated up to')]);
    const versions = intact(PageSchema, await stores.pages.getAll()).flatMap((page) => page.versions);
    await Promise.all(versions.map((version) => queueForIndex(stores, version)));
  });
  await indexWaitingVersions();
}
