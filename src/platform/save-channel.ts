import type { Failure } from '../model/failure.ts';
import type { TabRequest } from '../model/save.ts';
import { defineChannel } from './channel.ts';

/** From the popup to the worker. The outcome arrives through the tab's save state. */
export const saveChannel = defineChannel<{
  /** Why the tab cannot be saved, if it cannot. */
  obstacle(tabId: number): Failure | undefined;
  /** What the settings and the rules say for an address. */
  keepsOriginalImages(url: string): boolean;
  start(request: TabRequest): void;
  /** Rejects if the worker is stopped first. The next worker then says that the save has failed. */
  untilEnded(tabId: number): void;
  cancel(tabId: number): void;
  skipSlowHost(tabId: number): void;
  /** Takes the tab's latest copy for the page, though it looks like a stand-in. */
  accept(tabId: number): void;
  downloadAgain(request: Pick<TabRequest, 'tabId' | 'withMarks'>): void;
}>('save');
