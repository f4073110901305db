/** The destinations that the user has set up. They are in no backup, so that nothing imported can name one. */
import * as v from 'valibot';
import {
  type Access,
  type DestinationSetup,
  DestinationSetupSchema,
  DOWNLOADS,
  isSameServer,
} from '../../model/destinations/destination.ts';
import { announce } from '../changes.ts';
import { database, write } from '../database.ts';
import { dropDeliveries } from '../deliveries.ts';
import { forgetFiles } from './known-files.ts';

/** Downloads is always there, and comes first. */
export async function loadDestinations(): Promise<DestinationSetup[]> {
  const stored = await (await database()).getAll('destinations');
  const setups = stored.flatMap((record) => {
    const parsed = v.safeParse(DestinationSetupSchema, record);
    return parsed.success ? [parsed.output] : [];
  });
  const others = setups.filter(({ id }) => id !== DOWNLOADS.id);
  others.sort((one, other) => one.name.localeCompare(other.name));
  return [setups.find(({ id }) => id === DOWNLOADS.id) ?? DOWNLOADS, ...others];
}

export async function loadDownloadsSetup(): Promise<DestinationSetup> {
  return (await loadDestinations())[0] ?? DOWNLOADS;
}

export async function loadAccess(id: string): Promise<Access> {
  return (await (await database()).get('access', id)) ?? {};
}

/** Without `access` the earlier one stays, unless it was given for another server. */
export async function storeDestination(setup: DestinationSetup, access?: Access): Promise<void> {
  const earlierFolder = access?.folder && (await loadAccess(setup.id)).folder;
  const isOtherFolder = earlierFolder && access.folder && !(await earlierFolder.isSameEntry(access.folder));
  await write(async (transaction) => {
    const earlier = (await transaction.objectStore('destinations').get(setup.id)) ?? setup;
    await transaction.objectStore('destinations').put(setup);
    if (access) await transaction.objectStore('access').put(access, setup.id);
    else if (!isSameServer(earlier, setup)) await transaction.objectStore('access').delete(setup.id);
    const hasMoved = isOtherFolder || earlier.address !== setup.address || earlier.bucket !== setup.bucket;
    if (hasMoved) await forgetFiles(transaction, setup.id);
  });
  announce('destinations', []);
}

/** With its secret, and whatever was waiting for it. */
export async function removeDestination(id: string): Promise<void> {
  const dropped = await write(async (transaction) => {
    await transaction.objectStore('destinations').delete(id);
    await transaction.objectStore('access').delete(id);
    await forgetFiles(transaction, id);
    return dropDeliveries(transaction, await transaction.objectStore('deliveries').index('destination').getAllKeys(id));
  });
  announce('destinations', []);
  announce('deliveries', dropped);
}
