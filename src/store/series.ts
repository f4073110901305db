import * as v from 'valibot';
import { type Series, SERIES_VERSION, SeriesSchema } from '../model/series.ts';
import { database, intact, write } from './database.ts';

const CHANGES = 'stillpage-series';
const NewerSchema = v.object({ version: v.pipe(v.number(), v.gtValue(SERIES_VERSION)) });

export async function loadAllSeries(): Promise<Series[]> {
  return intact(SeriesSchema, await (await database()).getAll('series'));
}

export async function loadSeries(id: string): Promise<Series | undefined> {
  return intact(SeriesSchema, [await (await database()).get('series', id)])[0];
}

/** Rejects, and changes nothing, where a later release has stored this series. */
export async function storeSeries(series: Series): Promise<void> {
  await write(async (transaction) => {
    const store = transaction.objectStore('series');
    if (v.is(NewerSchema, await store.get(series.id))) throw new Error('A newer Stillpage saved this series');
    await store.put(series);
  });
  const channel = new BroadcastChannel(CHANGES);
  channel.postMessage(series.id);
  channel.close();
}

/** Calls back after each later change to a series, until the returned function is called. */
export function watchSeries(id: string, onChange: () => void): () => void {
  const channel = new BroadcastChannel(CHANGES);
  channel.onmessage = ({ data }) => data === id && onChange();
  return () => channel.close();
}
