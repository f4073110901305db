import { defineChannel } from './channel.ts';

/** From the popup to the worker. */
export const pickerChannel = defineChannel<{ open(tabId: number): void }>('picker');

/** From the picker to the worker, which listens once for each time that it opened the picker in that tab. */
export const picksChannel = defineChannel<{
  /** Saves the page without the picked parts. `always` adds them to the site's rule. */
  finish(picks: { selectors: string[]; always: boolean }): void;
}>('picks', { openToPages: true });
