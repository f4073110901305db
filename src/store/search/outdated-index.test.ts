import { deleteDB } from 'idb';
import { beforeEach, expect, test } from 'vitest';
import { hitsFor, sampleSave } from '../../testing/sample-saves.ts';
import { database, DATABASE_NAME, write } from '../database.ts';
import { markIndexOutdated } from '../migrations/version-2/mark-index-outdated.ts';
import { BATCH_VERSIONS } from './index-upkeep.ts';
import { isIndexOutdated, renewIndexBatch } from './outdated-index.ts';
import { additionsFor, addToIndex, unindexVersions } from './word-index.ts';

beforeEach(() => deleteDB(DATABASE_NAME));

/** A text, and the term that the released builds gave it. */
const OLD_TERMS = { мой: 'мои', '٢٠٢٤': '٢٠٢٤', وَذَهَبَ: 'وذهب', הספרייה: 'הספרייה', ज़रूरी: 'ज़रूरी', heron: 'heron' };
const counts = (queries: string) => Promise.all(queries.split(' ').map(async (word) => (await hitsFor(word)).length));

test('an old index is renewed in batches, and serves meanwhile', async () => {
  for (const [text, term] of Object.entries(OLD_TERMS)) {
    const { id } = (await sampleSave(text)).version;
    await write(['words'], async (stores) => {
      await unindexVersions(stores, [id]);
      await addToIndex(stores, additionsFor([{ id, weights: new Map([[term, 1]]) }]));
    });
  }
  await write(['details'], async ({ details }) => {
    for (let id = 100; id < 100 + BATCH_VERSIONS; id++) await details.put({ text: 'мой', problems: [] }, id);
  });
  await markIndexOutdated((await database()).transaction(['details', 'flags'], 'readwrite') as never);

  const queries = 'мой 2024 ذهب ספרייה जरूरी мои heron';
  await renewIndexBatch();
  expect([await isIndexOutdated(), await counts(queries)]).toEqual([true, [0, 0, 0, 0, 0, 1, 1]]);
  await renewIndexBatch();
  expect([await isIndexOutdated(), await counts(queries)]).toEqual([false, [1, 1, 1, 1, 1, 0, 1]]);
});
