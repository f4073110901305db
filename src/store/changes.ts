/** The ids of the records that were added, changed or deleted. */
export interface Change {
  store: 'pages' | 'tasks' | 'series' | 'destinations' | 'watches';
  ids: number[];
}

const CHANNEL = 'stillpage-store';

/** Tells every open page of the extension, this one included. Safe before the commit: a listener's read waits for it. */
export function announce(store: Change['store'], ids: number[]): void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.postMessage({ store, ids } satisfies Change);
  channel.close();
}

/** Calls back with the ids of each later change, until the returned function is called. */
export function watchChanges(store: Change['store'], onChange: (ids: number[]) => void): () => void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = ({ data }: MessageEvent<Change>) => data.store === store && onChange(data.ids);
  return () => channel.close();
}
