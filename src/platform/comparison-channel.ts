import type { Saves } from '../compare/real-changes.ts';
import type { PassageChange } from '../model/automatic/comparison.ts';
import { defineChannel } from './channel.ts';

/** From the worker to the offscreen document, since reading an archive needs a DOM. */
export const comparisonChannel = defineChannel<{
  changes(saves: Saves): PassageChange[];
}>('comparison');
