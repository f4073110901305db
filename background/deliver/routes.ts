import type { Format, PageMeta } from '../../src/model/archive/archive.ts';
import type { Route } from '../../src/model/delivery-task.ts';
import { type DestinationSetup, DOWNLOADS, isArchiveServer, takes } from '../../src/model/destinations/destination.ts';
import type { SaveOrder } from '../../src/model/save.ts';

export interface Routes {
  /** Where the order's own file goes, before the save ends. */
  direct: 'downloads' | 'caller' | 'none';
  /** Where else the copy goes, by tasks that outlast the save. */
  later: Route[];
}

type Routed = Pick<SaveOrder, 'destination' | 'format' | 'automatic' | 'chapter' | 'inLibrary'>;

/** Where an order's copy goes, given what the user has set up. */
export function routesOf(order: Routed, meta: PageMeta, setups: DestinationSetup[]): Routes {
  const { destination, format, automatic, chapter, inLibrary } = order;
  const ticked = setups.filter((setup) => takes(setup, automatic !== undefined));
  const besidesDownloads = ticked.filter(({ id }) => id !== DOWNLOADS.id);
  const to = (chosen: DestinationSetup[]): Route[] => chosen.flatMap((setup) => routeTo(setup, meta, format) ?? []);
  if (destination === 'downloads') return { direct: 'downloads', later: [] };
  if (destination === 'caller') return { direct: 'caller', later: to(besidesDownloads) };
  // The destinations that keep files get a series' own files instead of its chapters.
  if (destination === 'none')
    return { direct: 'none', later: chapter ? to(besidesDownloads.filter(isArchiveServer)) : [] };
  if (automatic) return { direct: 'none', later: to(ticked) };
  const later = to(besidesDownloads);
  const isDownloadsTicked = ticked.length > besidesDownloads.length;
  const isNowhereElse = !inLibrary && later.length === 0;
  return { direct: isDownloadsTicked || isNowhereElse ? 'downloads' : 'none', later };
}

/** Where the file goes of a copy that cannot be kept, as a private window's. It is never a server. */
export function routeOfUnkept({ destination, automatic }: Routed): Routes['direct'] {
  if (destination !== 'chosen') return destination;
  return automatic ? 'none' : 'downloads';
}

/** Gives nothing for a PDF and an archive server, which takes only web pages. */
export function routeTo(setup: DestinationSetup, meta: PageMeta, asked: Format): Route | undefined {
  if (!isArchiveServer(setup)) return { destinationId: setup.id, format: setup.format ?? asked };
  return meta.type ? undefined : { destinationId: setup.id, format: 'html' };
}
