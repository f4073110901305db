import { deleteDB } from 'idb';
import { beforeEach, expect, test } from 'vitest';
import { DATABASE_NAME } from '../database.ts';
import { editPages } from './page-edits.ts';
import { allVersions, sampleSave } from '../../testing/sample-saves.ts';
import { countThinnable, thinVersions } from './thin-versions.ts';
import { setWatches } from '../watches.ts';

beforeEach(() => deleteDB(DATABASE_NAME));

const url = 'https://example.org/prices';
const at = (day) => `2020-${day}T10:00:00.000Z`;
const save = (text, savedAt, automatic?) => sampleSave(text, { url, savedAt, origin: { automatic } });

test('thinning leaves the last of each month, and all that is recent, marked, in use or saved by hand', async () => {
  const { pageId } = await save('goes', at('01-01'), 'watch');
  await save('by hand', at('01-02'));
  await save('bookmarked', at('01-03'), 'bookmark');
  await save('with a note', at('01-04'), 'watch');
  await save('saved again by hand', at('01-05'), 'visit');
  await save('saved again by hand', at('01-06'));
  const { version } = await save('what a watch compares with', at('01-07'), 'watch');
  await save('goes too', at('01-08'), 'visit');
  await save('last of January', at('01-09'), 'watch');
  await save('last of February', at('02-01'), 'watch');
  const recent = [2, 1].map((seconds) => new Date(Date.now() - seconds * 1000).toISOString());
  for (const savedAt of recent) await save(`recent ${Date.parse(savedAt)}`, savedAt, 'watch');
  await editPages([pageId], () => ({ notes: [{ text: 'Dear', added: at('03-01'), madeOn: at('01-04') }] }));
  const watch = { url, title: '', period: 'daily' as const, versionId: version.id };
  await setWatches([watch]);

  expect(await countThinnable(30)).toBe(3);
  await thinVersions(30);
  const kept = ['01-02', '01-03', '01-04', '01-06', '01-07', '01-09', '02-01'].map(at);
  expect((await allVersions()).map(({ meta }) => meta.savedAt)).toEqual([...kept, ...recent]);
});
