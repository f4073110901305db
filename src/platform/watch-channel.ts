import type { TypedAddress } from '../model/save.ts';
import type { WatchRequest } from '../model/automatic/watch.ts';
import { defineChannel } from './channel.ts';
import { askForPermission } from './optional-permissions.ts';

/** From the extension's pages to the worker. They read the watches from the database themselves. */
export const watchChannel = defineChannel<{
  /** What is watched already only gets the new period. */
  set(requests: (WatchRequest & TypedAddress)[]): void;
  remove(ids: number[]): void;
  lookNow(id: number): void;
  markRead(ids: number[]): void;
}>('watch');

/** Also asks for the permission to show notices, so it must be called at once from a click. A watch works without. */
export async function startWatching(requests: (WatchRequest & TypedAddress)[]): Promise<void> {
  // The browser's question may close the popup, so the watch does not wait for the answer.
  const starting = watchChannel.call('set', requests);
  askForPermission('notifications').catch(console.error);
  await starting;
}
