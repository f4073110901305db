/**
 * The index of the database's versions 1 and 2 has other terms for some scripts. It stays in use while the versions
 * in those scripts are indexed anew, the newest first.
 */
import { announce } from '../changes.ts';
import { read, write } from '../database.ts';
import { pageBy } from '../library/pages.ts';
import { BATCH_VERSIONS, headingOf, INDEX_LOCK, type Indexable, withTexts } from './index-upkeep.ts';
import { additionsFor, addToIndex, unindexVersions, weighTerms } from './word-index.ts';

/** From Cyrillic to the scripts of India, with Hebrew's and Arabic's ligatures, and all digits but 0 to 9. */
const FOLDED_OTHERWISE = /[\u0400-\u0cff\ufb1d-\ufdff\ufe70-\ufefc[\p{Nd}--[0-9]]]/v;

export function isIndexOutdated(): Promise<boolean> {
  return read(['flags'], async ({ flags }) => (await flags.count('index outdated up to')) > 0);
}

/** Does one batch, in one transaction, so that no version is ever missing from the index. */
export function renewIndexBatch(): Promise<void> {
  return navigator.locks.request(INDEX_LOCK, async () => {
    const { batch, nextId } = await nextBatch();
    const outdated = batch.filter(({ heading, text }) => FOLDED_OTHERWISE.test(heading + text));
    const ids = outdated.map(({ id }) => id);
    const additions = additionsFor(
      outdated.map(({ id, heading, text }) => ({ id, weights: weighTerms(heading, text) })),
    );
    await write(['flags', 'details', 'words'], async (stores) => {
      // If one was deleted meanwhile, the batch is made again without it.
      if ((await Promise.all(ids.map((id) => stores.details.count(id)))).includes(0)) return;
      await unindexVersions(stores, ids);
      await addToIndex(stores, additions);
      await (nextId ? stores.flags.put(nextId, 'index outdated up to') : stores.flags.delete('index outdated up to'));
    });
    if (ids.length > 0) announce('pages', []);
  });
}

async function nextBatch(): Promise<{ batch: Indexable[]; nextId?: number }> {
  // Every turn of the queue writes to this store, and must not wait for the texts.
  const lastId = await read(['flags'], async ({ flags }) => Number((await flags.get('index outdated up to')) ?? 0));
  return read(['pages', 'details'], async (stores) => {
    const ids = (await stores.details.getAllKeys(IDBKeyRange.upperBound(lastId))).reverse();
    const headed = async (id: number): Promise<Omit<Indexable, 'text'>> => {
      const page = await pageBy(stores, 'version', id);
      const version = page?.versions.find((candidate) => candidate.id === id);
      return { id, heading: version ? headingOf(version) : '' };
    };
    const batch = await withTexts(stores, await Promise.all(ids.slice(0, BATCH_VERSIONS).map(headed)));
    // A copy without a heading is one that only a task holds.
    return { batch: batch.filter(({ heading }) => heading), nextId: ids[batch.length] };
  });
}
