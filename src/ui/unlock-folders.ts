import type { DestinationSetup } from '../model/destinations/destination.ts';
import { isUnlocked, unlock } from '../platform/chosen-folder.ts';
import { destinationsChannel } from '../platform/destinations-channel.ts';
import { loadAccess, loadDestinations } from '../store/destinations/destinations.ts';

export async function isLocked({ id }: DestinationSetup): Promise<boolean> {
  const { folder } = await loadAccess(id);
  return folder !== undefined && !(await isUnlocked(folder));
}

/** For a click: asks for the permission that a folder has lost, and goes on with what waited for it. */
export async function unlockFolder({ id }: DestinationSetup): Promise<void> {
  const { folder } = await loadAccess(id);
  if (folder && !(await isUnlocked(folder)) && (await unlock(folder))) await destinationsChannel.call('resume', id);
}

/** For a click on a button that saves, so that it needs no second one. */
export async function unlockFoldersForSaves(): Promise<void> {
  for (const setup of await loadDestinations()) if (setup.takesSaves) await unlockFolder(setup);
}
