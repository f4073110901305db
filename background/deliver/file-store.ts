/** What a folder, WebDAV and S3 share: finding a file's name, so that it arrives once and replaces nobody's. */
import { sha256 } from '../../src/model/archive/checksum.ts';
import { SaveError } from '../../src/model/failure.ts';
import { forgetFile, knownFile, noteFile } from '../../src/store/destinations/known-files.ts';
import type { Destination, Parcel } from './destination.ts';

/** Names have slashes between their folders. */
export interface FileStore {
  /** Nothing if the name is free. */
  read(name: string): Promise<Blob | undefined>;
  /** Makes the folders that it needs. Gives false if the name has been taken meanwhile. */
  write(name: string, file: Blob, options: { overwrite: boolean }): Promise<boolean>;
  remove(name: string): Promise<void>;
  /** Names what is wrong with the place itself, where writing to it would not tell. */
  check?(): Promise<void>;
  /** The name as this place can hold it, where it does not take every name. */
  spell?(name: string): Promise<string>;
}

/** Each name that is taken costs a download. */
const MOST_NAMES_TRIED = 200;

export function fileDestination(destinationId: string, store: FileStore): Destination {
  const spell = async (name: string): Promise<string> => (await store.spell?.(name)) ?? name;

  /** A server that shows a maintenance or sign-in page seems to have a file of every name, even of a random one. */
  async function expectRealFiles(): Promise<void> {
    if (await store.read(randomName())) throw new SaveError('wrong-service');
  }

  /** The same archive gives the same bytes, so a file that has them is the one from an attempt that was cut off. */
  async function place({ fileName, file, mayBeSent }: Parcel, isUpdate: boolean): Promise<void> {
    const checksum = await sha256(file);
    const firstName = await spell(fileName);
    for (let number = 0, tried = 0; tried < MOST_NAMES_TRIED; number++) {
      const name = numbered(firstName, number);
      const ownChecksum = (await knownFile(destinationId, name))?.checksum;
      const isAnotherPage = !isUpdate && ownChecksum !== undefined && ownChecksum !== checksum;
      if (isAnotherPage) continue;
      const present = await store.read(name);
      const found = present && (await sha256(present));
      // A folder shows a file as empty until it is whole.
      const isUnfinished = mayBeSent && present?.size === 0;
      const mayWrite = !present || isUnfinished || (isUpdate && found === ownChecksum);
      const overwrite = present !== undefined;
      const isInPlace = found === checksum || (mayWrite && (await store.write(name, file, { overwrite })));
      if (isInPlace) return noteFile({ destinationId, name, checksum });
      await expectRealFiles();
      tried++;
    }
    throw new SaveError('file-refused');
  }

  async function remove(fileName: string): Promise<void> {
    const name = await spell(fileName);
    const ownChecksum = (await knownFile(destinationId, name))?.checksum;
    const present = ownChecksum === undefined ? undefined : await store.read(name);
    if (present && (await sha256(present)) === ownChecksum) await store.remove(name);
    else if (present) await expectRealFiles();
    await forgetFile(destinationId, name);
  }

  async function test(): Promise<void> {
    await store.check?.();
    await expectRealFiles();
    const name = randomName();
    await store.write(name, new Blob([name], { type: 'text/plain' }), { overwrite: false });
    const readBack = await (await store.read(name))?.text();
    // A key that may not delete is good enough for pages.
    await store.remove(name).catch(() => undefined);
    if (readBack !== name) throw new SaveError('wrong-service');
  }

  const inTurn = (work: () => Promise<void>): Promise<void> => withDestinationLock(destinationId, work);
  return {
    test,
    send: (parcel) => inTurn(() => place(parcel, false)),
    series: { update: (parcel) => inTurn(() => place(parcel, true)), remove: (name) => inTurn(() => remove(name)) },
  };
}

/** Keeps others away from a destination's files while one is being written or read. */
export function withDestinationLock<Result>(id: string, work: () => Promise<Result>): Promise<Result> {
  return navigator.locks.request(`destination ${id}`, work);
}

function randomName(): string {
  return `stillpage-test-${crypto.randomUUID()}.txt`;
}

/** `Tides (1).html`. The number 0 leaves the name as it is. */
export function numbered(name: string, number: number): string {
  return number === 0 ? name : name.replace(/\.\w+$/, ` (${number})$&`);
}
