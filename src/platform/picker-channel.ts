import type { Picks, Trial } from '../model/rules/picker.ts';
import { defineChannel } from './channel.ts';

/** From the popup to the worker. */
export const pickerChannel = defineChannel<{ open(tabId: number): void }>('picker');

/** From the picker to the worker, which listens only to a tab in which it opened the picker. */
export const picksChannel = defineChannel<{
  trial(selector: string): Trial;
  /** Saves the page without the picked parts. If the site's rule is off, does nothing but give its selectors. */
  finish(picks: Picks): { ruleIsOff: string[] } | undefined;
}>('picks', { openToPages: true });
