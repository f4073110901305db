import * as v from 'valibot';
import { safeName } from '../../export/file-name.ts';
import { fileOf } from '../../export/packed-file.ts';
import { zipContainer, type ZipEntry } from '../../export/zip-container.ts';
import { extensionOf } from '../../model/archive/archive.ts';
import {
  type BackedUpArchive,
  type BackedUpVersion,
  BACKUP_INDEX,
  BACKUP_RULES,
  BACKUP_VERSION,
  contentPath,
} from '../../model/library/backup.ts';
import { sha256 } from '../../model/archive/checksum.ts';
import { type Page, PageHeadSchema, type Version } from '../../model/library/library-page.ts';
import { checksumsIn, contentOf, type PackedArchive } from '../../model/archive/packed-archive.ts';
import type { Rule } from '../../model/rules/rule.ts';
import { siteOf } from '../../model/address/site.ts';
import { serialiseRules } from '../../rules/rules-file.ts';
import { loadArchive } from '../library/archives.ts';
import { database } from '../database.ts';
import { loadPages } from '../library/pages.ts';

/** A ZIP holds 4 GB and 65,535 files. A version takes two files, and may take two more: the page as served, and a cover. */
const PART_LIMITS = { bytes: 3e9, versions: 16_000 };

export type OnProgress = (done: number, total: number) => void;

export interface BackupPart {
  zip: Blob;
  /** The titles of the versions that could not be read, and are missing from it. */
  lost: string[];
  /** How many records could not be read. They are in the ZIP as they are, with their files, but cannot be restored. */
  unreadable: number;
}

type Save = { page: Page; version: Version };

/** The library, its series and the rules as a ZIP. One too large for that comes as several, each a whole backup. */
export async function* backUp(
  rules: Rule[],
  onProgress?: OnProgress,
  limits = PART_LIMITS,
): AsyncGenerator<BackupPart> {
  const { intact: pages, damaged } = await loadPages();
  const saves = pages.flatMap((page) => page.versions.map((version) => ({ page, version })));
  const series = await (await database()).getAll('series');
  let done = 0;

  async function* entriesOf(part: Save[], isFirst: boolean, lost: string[]): AsyncGenerator<ZipEntry> {
    const unsaved = isFirst ? pages.filter(({ versions }) => versions.length === 0) : [];
    const listed = new Map<Page, BackedUpVersion[]>(unsaved.map((page) => [page, []]));
    const written = new Set<string>();
    for (const { page, version } of part) {
      onProgress?.(++done, saves.length);
      const files = await filesOf(version).catch(() => {
        lost.push(version.meta.title || version.meta.url);
      });
      if (!files) continue;
      for (const entry of files.entries) {
        if (!written.has(entry.path)) yield entry;
        written.add(entry.path);
      }
      listed.set(page, [...(listed.get(page) ?? []), files.listed]);
    }
    if (isFirst && damaged.length > 0) yield* unreadableEntries(damaged, saves);
    const index = Array.from(listed, ([page, versions]) => ({ ...v.parse(PageHeadSchema, page), versions }));
    yield { path: 'index.html', body: contentsPage([...listed.values()].flat()) };
    yield { path: BACKUP_RULES, body: serialiseRules(rules) };
    yield { path: BACKUP_INDEX, body: JSON.stringify({ version: BACKUP_VERSION, pages: index, series }, null, 1) };
  }

  for (const [place, part] of inParts(saves, limits).entries()) {
    const isFirst = place === 0;
    const lost: string[] = [];
    yield { zip: await zipContainer(entriesOf(part, isFirst, lost)), lost, unreadable: isFirst ? damaged.length : 0 };
  }
}

/** Nothing if the version was deleted meanwhile. */
async function filesOf({
  id,
  ...version
}: Version): Promise<{ entries: ZipEntry[]; listed: BackedUpVersion } | undefined> {
  const packed = await loadArchive(id);
  if (!packed) return undefined;
  const { record, details } = packed;
  const { file, lengths } = await fileOf(packed);
  const archive = JSON.stringify({ record, details, lengths } satisfies BackedUpArchive);
  const name = `${safeName(siteOf(version.meta.url) ?? '') || 'other'}/${id} ${safeName(version.meta.title) || 'page'}`;
  const files = { html: `pages/${name}.${extensionOf(record.meta)}`, archive: `archives/${id}.json` };
  const entries = [
    { path: files.html, body: file },
    { path: files.archive, body: archive },
    ...contentNotInFile(packed),
  ];
  return { entries, listed: { ...version, files, checksum: await sha256(archive) } };
}

function contentNotInFile(packed: PackedArchive): ZipEntry[] {
  const { markup, assets, insertions } = packed.record;
  const inFile = new Set([
    markup,
    ...insertions.map(([, inserted]) => typeof inserted === 'number' && assets[inserted]?.checksum),
  ]);
  return checksumsIn(packed.record)
    .filter((checksum) => !inFile.has(checksum))
    .map((checksum) => ({ path: contentPath(checksum), body: contentOf(packed, checksum) }));
}

/** The damaged records, and the file of each archive that no readable page lists. */
async function* unreadableEntries(records: object[], listed: Save[]): AsyncGenerator<ZipEntry> {
  yield { path: 'unreadable/records.json', body: JSON.stringify(records, null, 1) };
  const kept = new Set(await (await database()).getAllKeys('archives'));
  for (const id of kept.difference(new Set(listed.map(({ version }) => version.id)))) {
    const packed = await loadArchive(id).catch(() => undefined);
    if (packed)
      yield { path: `unreadable/${id}.${extensionOf(packed.record.meta)}`, body: (await fileOf(packed)).file };
  }
}

function inParts(saves: Save[], limits: typeof PART_LIMITS): Save[][] {
  let part: Save[] = [];
  const parts = [part];
  let bytes = 0;
  for (const save of saves) {
    if (part.length > 0 && (bytes + save.version.bytes > limits.bytes || part.length === limits.versions)) {
      part = [];
      parts.push(part);
      bytes = 0;
    }
    part.push(save);
    bytes += save.version.bytes;
  }
  return parts;
}

/** For reading a backup without Stillpage. Built as a document, so that titles stay text. */
function contentsPage(versions: BackedUpVersion[]): string {
  const page = document.implementation.createHTMLDocument('Stillpage library');
  const list = page.body.appendChild(page.createElement('ol'));
  for (const { meta, files } of versions) {
    const link = page.createElement('a');
    link.href = files.html.split('/').map(encodeURIComponent).join('/');
    link.textContent = meta.title || meta.url;
    list.appendChild(page.createElement('li')).append(link, ` – ${meta.url} – ${meta.savedAt.slice(0, 10)}`);
  }
  page.head.insertAdjacentHTML('afterbegin', '<meta charset="utf-8">');
  return `<!doctype html>${page.documentElement.outerHTML}`;
}
