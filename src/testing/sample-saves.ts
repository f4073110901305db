/** Saves made from a little markup. */
import { tokenMaker } from '../archive/asset-tokens.ts';
import { withProvenance } from '../export/html.ts';
import { packArchive } from '../export/pack-archive.ts';
import { fileOf } from '../export/packed-file.ts';
import type { Archive } from '../model/archive/archive.ts';
import type { Asset } from '../model/archive/asset.ts';
import { listedVersions } from '../model/library/versions.ts';
import type { Page, Version } from '../model/library/library-page.ts';
import type { PackedArchive } from '../model/archive/packed-archive.ts';
import { loadArchive } from '../store/library/archives.ts';
import { database } from '../store/database.ts';
import { indexWaitingVersions } from '../store/search/index-upkeep.ts';
import { type Hit, hitsOf } from '../store/search/hits.ts';
import { keepSave } from '../store/library/keep-save.ts';
import type { Listing } from '../store/library/list-save.ts';
import type { Listed } from '../store/library/add-version.ts';
import { loadPages } from '../store/library/pages.ts';
import { restore } from '../store/backup/restore.ts';
import { parseQuery } from '../store/search/query.ts';
import { search } from '../store/search/search.ts';
import { readZipDirectory } from '../store/zip/zip-directory.ts';

interface Sample
  extends Partial<Pick<Archive['meta'], 'url' | 'title' | 'savedAt'>>, Partial<Pick<Archive, 'problems'>> {
  /** `$0` in the markup stands for the first. */
  pictures?: (string | Omit<Asset, 'url'>)[];
  original?: string;
  origin?: Partial<Listing>;
}

export function samplePacked(body: string, sample: Sample = {}): Promise<PackedArchive> {
  const { title = 'Untitled', savedAt = '2026-03-01T10:00:00.000Z', pictures = [], problems = [], original } = sample;
  const nextToken = tokenMaker();
  const assets = pictures.map((picture): [string, Asset] => [
    nextToken(),
    { url: '', ...(typeof picture === 'string' ? { body: new Blob([picture], { type: 'image/png' }) } : picture) },
  ]);
  const content = body.replace(/\$(\d)/g, (_, place: string) => assets[Number(place)]?.[0] ?? '');
  const archive = {
    html: `<!doctype html><html><head><meta charset="utf-8"></head><body>${content}`,
    assets: new Map(assets),
    meta: { url: sample.url ?? `https://example.org/${crypto.randomUUID()}`, title, savedAt, encoding: 'UTF-8' },
    problems,
  };
  const served = original === undefined ? undefined : new Blob([original], { type: 'text/html' });
  return packArchive({ ...archive, html: withProvenance(archive) }, served);
}

export async function sampleSave(body: string, sample: Sample = {}): Promise<Listed | undefined> {
  const packed = await samplePacked(body, sample);
  const listing: Listing = { url: packed.record.meta.url, mode: 'page', ...sample.origin };
  const kept = await keepSave(packed, { listing });
  await indexWaitingVersions();
  return kept.listed;
}

export const allPages = async (): Promise<Page[]> => (await loadPages()).intact;

export const allVersions = async (): Promise<Version[]> => (await allPages()).flatMap(listedVersions);

export async function hitsFor(typed: string): Promise<Hit[]> {
  const query = parseQuery(typed);
  return hitsOf((await search(query, await allPages())).matches, query);
}

export async function fileWithId(id: number): Promise<Blob | undefined> {
  const packed = await loadArchive(id);
  return packed && (await fileOf(packed)).file;
}

/** The number of records in each store that has any. */
export async function storeSizes(): Promise<Record<string, number>> {
  const opened = await database();
  const sizes = await Promise.all(
    Array.from(opened.objectStoreNames, async (name) => [name, await opened.count(name)] as const),
  );
  return Object.fromEntries(sizes.filter(([, size]) => size > 0));
}

/** What restoring a ZIP comes to: how many were added and known, and the titles of the damaged and the mended. */
export async function restoreZip(zip: Blob): Promise<object> {
  const { items, rules } = await restore(await readZipDirectory(zip));
  const count = (wanted: string): number => items.filter(({ status }) => status === wanted).length;
  const titles = (wanted: string): unknown[] =>
    items.filter(({ reason }) => reason === wanted).map(({ title }) => title);
  return {
    added: count('added'),
    known: count('known'),
    damaged: titles('damaged-version'),
    mended: titles('text-mended'),
    rules,
  };
}
