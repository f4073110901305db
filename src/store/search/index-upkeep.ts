/** Keeps the search index in step with the versions. Indexing a version's words is slow, so no save waits for it. */
import { PageSchema, type Version } from '../../model/library/library-page.ts';
import { announce } from '../changes.ts';
import { database, intact, write } from '../database.ts';
import type { Transaction } from '../schema.ts';
import { indexVersions, unindexVersions, weighTerms } from './word-index.ts';

const BATCH_VERSIONS = 128;
const BATCH_CHARACTERS = 5_000_000;

/** What a search finds a version by, besides its text. */
export function headingOf({ meta: { title, author, series, url } }: Pick<Version, 'meta'>): string {
  return [title, author, series, URL.parse(url)?.hostname].join('\n');
}

export async function queueForIndex(transaction: Transaction, version: Pick<Version, 'id' | 'meta'>): Promise<void> {
  await transaction.objectStore('unindexed').put(headingOf(version), version.id);
}

export async function removeFromIndex(transaction: Transaction, ...ids: number[]): Promise<void> {
  await Promise.all(ids.map((id) => transaction.objectStore('unindexed').delete(id)));
  await unindexVersions(transaction, ids);
}

export async function indexWaitingVersions(): Promise<void> {
  while (await (await database()).count('unindexed')) {
    await write(indexBatch);
    announce('pages', []);
  }
}

async function indexBatch(transaction: Transaction): Promise<void> {
  const [unindexed, details] = [transaction.objectStore('unindexed'), transaction.objectStore('details')];
  const [ids, headings] = await Promise.all([
    unindexed.getAllKeys(null, BATCH_VERSIONS),
    unindexed.getAll(null, BATCH_VERSIONS),
  ]);
  const batch = [];
  let characters = 0;
  for (const [place, id] of ids.entries()) {
    const text = String((await details.get(id))?.text ?? '');
    batch.push({ id, weights: weighTerms(headings[place] ?? '', text) });
    characters += text.length;
    if (characters > BATCH_CHARACTERS) break;
  }
  await Promise.all([indexVersions(transaction, batch), ...batch.map(({ id }) => unindexed.delete(id))]);
}

/** Makes the index anew from the versions. If it is cut off, the next worker goes on with it. */
export async function rebuildIndex(): Promise<void> {
  await write(async (transaction) => {
    await transaction.objectStore('words').clear();
    const versions = intact(PageSchema, await transaction.objectStore('pages').getAll()).flatMap(
      (page) => page.versions,
    );
    await Promise.all(versions.map((version) => queueForIndex(transaction, version)));
  });
  await indexWaitingVersions();
}
