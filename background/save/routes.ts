import type { Format, PageMeta } from '../../src/model/archive/archive.ts';
import { type DestinationSetup, DOWNLOADS, isArchiveServer, takes } from '../../src/model/destinations/destination.ts';
import type { Purpose, SaveRequest } from '../../src/model/save.ts';

/** One file of a copy, and where it goes. */
export interface Route {
  destination: DestinationSetup;
  format: Format;
  withMarks: boolean;
}

/** Which of the destinations that the user has switched on get the copy. */
const REACH: Record<Purpose, (destination: DestinationSetup) => boolean> = {
  button: () => true,
  background: () => true,
  command: ({ id }) => id !== DOWNLOADS.id,
  // Those that keep files get the series' own files instead.
  chapter: isArchiveServer,
  library: () => false,
};

export function routesAmong(
  setups: DestinationSetup[],
  { purpose, trigger, formats, withMarks }: Pick<SaveRequest, 'purpose' | 'trigger' | 'formats' | 'withMarks'>,
): Route[] {
  const reached = setups.filter((setup) => takes(setup, trigger !== undefined) && REACH[purpose](setup));
  return reached.flatMap((destination) =>
    formatsAt(destination, formats).map((format) => ({
      destination,
      format,
      withMarks: withMarks ?? destination.takesMarks,
    })),
  );
}

export function formatsAt(destination: DestinationSetup, asked: Format[]): Format[] {
  const own = isArchiveServer(destination) ? 'html' : destination.format;
  return own ? [own] : asked;
}

/** An archive server takes only web pages, and no PDF. */
export function takesCopy(destination: DestinationSetup, { type }: PageMeta): boolean {
  return type === undefined || !isArchiveServer(destination);
}
