import type { MarkEdit } from '../model/marks/mark-edit.ts';
import type { Marks } from '../model/marks/marks.ts';
import { defineChannel } from './channel.ts';

/** From the extension's own pages to the worker. */
export const markingChannel = defineChannel<{
  open(tabId: number): void;
  /** How many highlights and notes a save of the tab can carry. */
  count(tabId: number): number;
  /** The reader has changed the marks of the page with these addresses. */
  edited(addresses: string[]): void;
}>('marking');

/** From the worker to the highlighter in a tab. No marks go this way, since the tab may show another page by now. */
export const highlighterChannel = defineChannel<{
  /** The marks of a page that is not kept in the library are held only by the tab. */
  show(request: { url: string; isKept: boolean; takesSelection: boolean }): void;
  unkeptMarks(): Marks | undefined;
}>('highlighter');

/** From the worker to a panel that is open. */
export const panelChannel = defineChannel<{
  /** Another view has changed the marks. */
  sync(): void;
}>('marks-panel');

/** From the highlighter to the worker, which listens only for an address at which it opened the highlighter in that tab. */
export const marksChannel = defineChannel<{
  /** Stores the edits, if there are any, and gives the marks as they then are. */
  exchange(request: { url: string; edits: MarkEdit[] }): Marks;
  /** Gives whether the copy is complete. */
  save(request: { url: string }): boolean;
}>('marks', { openToPages: true });
