import { withoutCredentials } from '../../src/model/address/credentials.ts';
import { type Failure, failureFrom } from '../../src/model/failure.ts';
import type { FileMarks } from '../../src/model/marks/marks.ts';
import type { Settings } from '../../src/model/rules/settings.ts';
import type { BuiltCopy, CopyReport } from '../../src/model/save.ts';
import { untilAborted } from '../../src/model/until-aborted.ts';
import { noteRefusal } from '../../src/platform/refusals.ts';
import { type KeepingStores, type Kept, keepSave } from '../../src/store/library/keep-save.ts';
import type { Listing } from '../../src/store/library/list-save.ts';
import type { Compared } from './compare-with-last.ts';
import type { LoadedPage } from './load-page.ts';
import { isDownload, type OwedFiles } from './owed-files.ts';

export interface Copy extends CopyReport, BuiltCopy {
  /** As they hold for its site. */
  settings: Settings;
  marks?: FileMarks;
  /** For a request `ifChanged`.  */
  compared?: Compared;
  kept?: Kept;
  /** Why a copy that belongs in the database is not there. */
  unrecorded?: Failure;
}

export interface KeepControl {
  cancel?: AbortSignal;
  overdue: AbortSignal;
  /** The entry on the queue's list that its downloads report to. */
  saveId?: number;
  /** Ends the task in the transaction that keeps the copy, so that no page is kept twice. */
  endTask?: (stores: KeepingStores, copy: Copy) => Promise<void>;
}

/**
 * Stores an archive: in the library, and for its deliveries until they have ended. The awaited one starts under `lease`.
 * If the database refuses, the save fails only when nobody takes a file of it either.
 */
export async function keepCopy(
  made: Copy,
  page: LoadedPage,
  { files, awaited, ifUnstored, marks }: OwedFiles,
  { saveId, endTask, lease, overdue, cancel }: KeepControl & { lease: string },
): Promise<Copy> {
  const { request, profile, isListed, routes } = page.order;
  const copy = { ...made, marks };
  if (profile === 'private' || (!isListed && files.length === 0 && !endTask)) return copy;
  const deliveries = files.map((file) => ({
    destinationId: file.destination.id,
    cargo: { kind: 'page', format: file.format, marks: file.marks } as const,
    saveId: isDownload(file) ? saveId : undefined,
    lease: file === awaited ? lease : undefined,
  }));
  // Up to its last step, the transaction is given up with the save. After that it must be waited for.
  const committing = Promise.withResolvers<void>();
  async function alongside(stores: KeepingStores, kept: Kept): Promise<void> {
    await endTask?.(stores, { ...copy, kept });
    overdue.throwIfAborted();
    committing.resolve();
  }
  const listing = isListed ? listingOf(copy, page) : undefined;
  const keeping = routes.then(() => keepSave(copy.packed, { listing, deliveries, alongside }));
  try {
    await untilAborted(Promise.race([keeping, committing.promise]), overdue);
    const kept = await keeping;
    if (isListed) void noteRefusal('library', undefined);
    return { ...copy, kept };
  } catch (error) {
    const unrecorded = failureFrom(error);
    const isCancelled = unrecorded.code === 'cancelled' || cancel?.aborted;
    const stillGivesFile = ifUnstored.length > 0 || request.purpose === 'command';
    if (isCancelled || !stillGivesFile) throw error;
    const isAnythingLost = isListed || !files.every(isDownload);
    if (!isAnythingLost) return copy;
    await noteRefusal('library', { ...unrecorded, url: withoutCredentials(askedFor(page)) });
    return { ...copy, unrecorded };
  }
}

function listingOf({ isChecked, compared }: Copy, page: LoadedPage): Listing {
  const { source, mode, trigger, tags, supersedes } = page.order.request;
  const loaded = page.tabId === undefined ? 'fetched' : 'tab';
  return {
    url: askedFor(page),
    address: page.address,
    mode,
    origin: 'file' in source ? 'imported' : loaded,
    httpStatus: page.httpStatus,
    isChecked,
    automatic: trigger,
    tags,
    ...('file' in source && { marks: source.marks, isUndated: source.isUndated }),
    unchangedFrom: compared?.changes.length === 0 ? compared.since : undefined,
    changedFrom: compared?.changes.length || compared?.lacksLess ? compared.since : undefined,
    supersedes,
  };
}

/** With any fragment that only scrolls, since that tells which post of a thread a chapter is. */
function askedFor({
  address,
  order: {
    request: { source },
  },
}: LoadedPage): string {
  return 'url' in source ? source.url : address;
}
