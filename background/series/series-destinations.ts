import { type DestinationSetup, isFileStore, takes } from '../../src/model/destinations/destination.ts';
import type { Series } from '../../src/model/series/series.ts';
import { addDeliveries, deliveriesFor } from '../../src/store/tasks/deliveries.ts';
import { loadDestinations, loadDownloadsSetup } from '../../src/store/destinations/destinations.ts';
import { knownFiles } from '../../src/store/destinations/known-files.ts';
import { advance } from '../queue/runner.ts';
import { folderInDownloads, type SeriesFolder } from './series-folder.ts';

const NO_FOLDER: SeriesFolder = {
  write: (name) => Promise.resolve(name),
  remove: () => Promise.resolve(),
  lacks: () => false,
};

/** Where the user wants a series' files. With no other place for files they are downloaded in any case. */
export async function chosenFolder(series: Series, isAutomatic: boolean): Promise<SeriesFolder> {
  const stores = await fileStoresFor(isAutomatic);
  const isDownloaded = (await loadDownloadsSetup()).takesSaves || (await fileStoresFor(false)).length === 0;
  return alsoAt(stores, series, isDownloaded ? folderInDownloads(series) : NO_FOLDER);
}

export async function fileStoresFor(isAutomatic: boolean): Promise<DestinationSetup[]> {
  return (await loadDestinations()).filter((setup) => isFileStore(setup) && takes(setup, isAutomatic));
}

/** Wraps a folder so that each change is also sent to these destinations, into a folder of the same name. */
export async function alsoAt(stores: DestinationSetup[], series: Series, own: SeriesFolder): Promise<SeriesFolder> {
  if (stores.length === 0) return own;
  const pathOf = (name: string): string => `${series.folder}/${name}`;
  const sentNames = new Map(await Promise.all(stores.map(async ({ id }) => [id, await namesSentTo(id)] as const)));

  async function send(targets: DestinationSetup[], name: string, file?: Blob): Promise<void> {
    const cargo = { kind: 'series-file', name: pathOf(name), file } as const;
    await addDeliveries(targets.map(({ id }) => ({ destinationId: id, title: cargo.name, cargo })));
    advance();
  }

  const folder: SeriesFolder = {
    async write(wanted, file, options) {
      const name = await own.write(wanted, file, options);
      folder.downloadId = own.downloadId;
      await send(stores, name, file);
      return name;
    },
    async remove(name) {
      await own.remove(name);
      await send(stores, name);
    },
    lacks: (name) => own.lacks(name),
    async keep(name, make) {
      const lacking = stores.filter(({ id }) => !sentNames.get(id)?.has(pathOf(name)));
      if (lacking.length > 0) await send(lacking, name, await make());
    },
  };
  return folder;
}

async function namesSentTo(destinationId: string): Promise<Set<string>> {
  const [known, waiting] = await Promise.all([knownFiles(destinationId), deliveriesFor(destinationId)]);
  return new Set([...known.keys(), ...waiting.flatMap(({ cargo }) => (cargo.kind === 'page' ? [] : cargo.name))]);
}
