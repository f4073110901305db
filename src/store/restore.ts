import pLimit from 'p-limit';
import * as v from 'valibot';
import {
  BackedUpPageSchema,
  BACKUP_INDEX,
  BACKUP_RULES,
  BACKUP_VERSION,
  BackupError,
  BackupIndexSchema,
} from '../model/backup.ts';
import type { LibraryEntry } from '../model/library-page.ts';
import type { OnProgress } from './backup.ts';
import { sha256 } from './blobs.ts';
import { write } from './database.ts';
import { addEntries } from './pages.ts';
import { readZipDirectory } from './zip-directory.ts';

/** Pages are written in batches, each one transaction. A restore that stops can simply be run again. */
const BATCH_PAGES = 128;
const PAGES_IN_MEMORY = 8;

const NewerIndexSchema = v.object({ version: v.pipe(v.number(), v.gtValue(BACKUP_VERSION)) });
const TitledSchema = v.object({ meta: v.object({ title: v.pipe(v.string(), v.nonEmpty()) }) });

export interface Restored {
  added: number;
  /** Pages that the library had already. */
  known: number;
  /** The titles, or else the places in the index, of pages whose files are missing or changed. */
  damaged: string[];
  /** The text of the rules file, for the caller to merge. */
  rules?: string;
}

type ReadFile = (path: string) => Promise<Uint8Array<ArrayBuffer>>;

const textOf = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

/** Merges a backup into the library, and removes nothing. Rejects with a BackupError if it is none that can be read. */
export async function restore(zip: Blob, onProgress?: OnProgress): Promise<Restored> {
  const read = await openBackup(zip);
  const index = await read(BACKUP_INDEX)
    .then((file): unknown => JSON.parse(textOf(file)))
    .catch(() => undefined);
  if (v.is(NewerIndexSchema, index)) throw new BackupError('newer-version');
  if (!v.is(BackupIndexSchema, index)) throw new BackupError('not-a-backup');

  const restored: Restored = { added: 0, known: 0, damaged: [] };
  const limit = pLimit(PAGES_IN_MEMORY);
  for (let done = 0; done < index.pages.length; done += BATCH_PAGES) {
    onProgress?.(done, index.pages.length);
    const entries = await Promise.all(
      index.pages.slice(done, done + BATCH_PAGES).map((listed, place) =>
        limit(readEntry, listed, read).catch(() => {
          restored.damaged.push(v.is(TitledSchema, listed) ? listed.meta.title : `#${done + place + 1}`);
          return [];
        }),
      ),
    );
    for (const { added } of await addEntries(entries.flat())) restored[added ? 'added' : 'known']++;
  }
  await write(async (transaction) => {
    const store = transaction.objectStore('series');
    for (const series of index.series) if (!(await store.count(series.id))) await store.put(series);
  });
  return { ...restored, rules: await read(BACKUP_RULES).then(textOf, () => undefined) };
}

async function openBackup(zip: Blob): Promise<ReadFile> {
  const directory = await readZipDirectory(zip).catch(() => Promise.reject(new BackupError('not-a-zip')));
  // A backup that was unpacked and packed again is often inside a folder.
  const indexPath = [...directory.keys()].find((path) => `/${path}`.endsWith(`/${BACKUP_INDEX}`));
  const folder = indexPath?.slice(0, -BACKUP_INDEX.length) ?? '';
  return (path) => directory.get(folder + path)?.() ?? Promise.reject(new Error(`${path} is missing.`));
}

async function readEntry(listed: unknown, read: ReadFile): Promise<LibraryEntry> {
  const { files, problems, ...page } = v.parse(BackedUpPageSchema, listed);
  const verified = async (path: string | undefined, checksum: string, type: string): Promise<Blob> => {
    const file = await read(path ?? '');
    if ((await sha256(file)) !== checksum) throw new Error(`${path} has changed.`);
    return new Blob([file], { type });
  };
  const html = await verified(files.html, page.checksum, 'text/html');
  const original = page.original && (await verified(files.original, page.original.checksum, page.original.type));
  return { page, problems, html, original, text: textOf(await read(files.text)) };
}
