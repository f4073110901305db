import type { Contents } from '../extract/contents.ts';
import type { Descriptor } from '../model/rules/descriptor.ts';
import type { Link, Markup } from '../model/save.ts';
import type { ChapterLink, SeriesKind, Work } from '../model/series/series.ts';
import { defineChannel } from './channel.ts';

export interface SeriesOrder {
  work: Work;
  kind: SeriesKind;
  /** In reading order. Those not to `fetch` are taken from what is stored. */
  chapters: (ChapterLink & { fetch: boolean })[];
  /** The addresses of the chapters that the user has unticked. */
  skipped: string[];
}

/** From the popup and the options page to the worker. */
export const seriesChannel = defineChannel<{
  /** Resolves once the chapters are queued. The outcome arrives through the stored series. */
  save(order: SeriesOrder): void;
  descriptorFor(url: string): Descriptor | undefined;
  /** As a data: URL. */
  coverOf(work: Work): string | undefined;
  fetchPage(link: Link): Markup;
}>('series');

/** From the popup to the script that it has put in the tab. */
export const linksChannel = defineChannel<{
  read(descriptor: Descriptor | undefined): Contents;
}>('links');
