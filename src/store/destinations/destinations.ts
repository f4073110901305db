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
import { ARCHIVE_STORES } from '../library/archives.ts';
import { deliveriesIn } from '../tasks/deliveries.ts';
import { dropTasks } from '../tasks/tasks.ts';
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
  await write(['destinations', 'access', 'knownFiles'], async (stores) => {
    const earlier = (await stores.destinations.get(setup.id)) ?? setup;
    await stores.destinations.put(setup);
    if (access) await stores.access.put(access, setup.id);
    else if (!isSameServer(earlier, setup)) await stores.access.delete(setup.id);
    const hasMoved = isOtherFolder || earlier.address !== setup.address || earlier.bucket !== setup.bucket;
    if (hasMoved) await forgetFiles(stores, setup.id);
  });
  announce('destinations', []);
}

/** With its secret, and whatever was waiting for it. */
export async function removeDestination(id: string): Promise<void> {
  await write([...ARCHIVE_STORES, 'destinations', 'access', 'knownFiles'], async (stores) => {
    await stores.destinations.delete(id);
    await stores.access.delete(id);
    await forgetFiles(stores, id);
    await dropTasks(stores, await deliveriesIn(stores, id));
  });
  announce('destinations', []);
}
