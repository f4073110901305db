import type { MarkEdit } from '../model/marks/mark-edit.ts';
import type { Marks } from '../model/marks/marks.ts';
import { defineChannel } from './channel.ts';

/** From the popup to the worker. */
export const markingChannel = defineChannel<{
  open(tabId: number): void;
  /** How many highlights and notes a save of the tab can carry. */
  count(tabId: number): number;
}>('marking');

/** From the worker to the highlighter in a tab. */
export const highlighterChannel = defineChannel<{
  /** `kept` is what the library has. It is absent for a page that stays out of it, whose marks only the tab holds. */
  show(request: { kept?: Marks; takesSelection: boolean }): void;
  unkeptMarks(): Marks | undefined;
}>('highlighter');

/** From the highlighter to the worker, which listens only to a tab in which it opened the highlighter. */
export const marksChannel = defineChannel<{
  edit(edit: MarkEdit): void;
  /** Gives whether the copy is complete. */
  save(): boolean;
}>('marks', { openToPages: true });
