/** Where and when a page was saved, as recorded by the program that saved it. */
import * as v from 'valibot';
import { readProvenance } from '../../archive/provenance.ts';
import { type Folder, folderIn, nameIn } from '../folder.ts';

export interface RecordedOrigin {
  url?: string;
  savedAt?: string;
}

/** Programs leave their record at the top, before the embedded styles and pictures. */
const RECORD_WITHIN = 20_000;
/** Of a browser's "Save page as", and of monolith. */
const COMMENTS = [/<!-- saved from url=\(\d+\)(?<url>\S+)/, /<!-- Saved from (?<url>\S+) at (?<savedAt>\S+)/];

const ManifestSchema = v.object({ originalUrl: v.string(), archiveTime: v.optional(v.string()) });

/** The first valid address and the first valid time among several records. */
export function firstOf(records: (RecordedOrigin | undefined)[]): RecordedOrigin {
  const time = records.map((record) => Date.parse(record?.savedAt ?? '')).find(Number.isFinite);
  return {
    url: records.map((record) => URL.parse(record?.url ?? '')?.href).find((url = '') => /^(https?|file):/.test(url)),
    savedAt: time === undefined ? undefined : new Date(time).toISOString(),
  };
}

export function recordedInPage(html: string, page: Document): RecordedOrigin {
  const root = page.documentElement;
  const meta = (name: string): string | undefined =>
    page.querySelector<HTMLMetaElement>(`meta[name="${name}"]`)?.content;
  return firstOf([
    readProvenance(html),
    { url: root.dataset.scrapbookSource, savedAt: timeOfScrapbookId(root.dataset.scrapbookCreate) },
    { url: meta('savepage-url'), savedAt: meta('savepage-date') },
    ...COMMENTS.map((pattern) => pattern.exec(html.slice(0, RECORD_WITHIN))?.groups),
  ]);
}

/** WebScrapBook's ids are times in UTC, such as 20200421101254231. */
function timeOfScrapbookId(id = ''): string {
  return id.replace(/^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)(\d{3})$/, '$1-$2-$3T$4:$5:$6.$7Z');
}

/** From the file that describes an index page: MAFF's, or that in SingleFile's ZIP. Gives its path too. */
export async function recordedBeside(
  folder: Folder,
  path: string,
): Promise<(RecordedOrigin & { path: string }) | undefined> {
  if (!nameIn(path).startsWith('index.')) return undefined;
  for (const [name, read] of [
    ['index.rdf', readRdf],
    ['manifest.json', readManifest],
    ['index.json', readManifest],
  ] as const) {
    // One that cannot be read is refused in its own turn, and costs only itself.
    const origin = await folder
      .get(folderIn(path) + name)
      ?.read()
      .then(async (file) => read(await file.text()))
      .catch(() => undefined);
    if (origin?.url) return { ...origin, path: folderIn(path) + name };
  }
  return undefined;
}

function readRdf(text: string): RecordedOrigin {
  const description = new DOMParser().parseFromString(text, 'text/xml');
  const field = (name: string): string | undefined =>
    description.getElementsByTagNameNS('*', name)[0]?.attributes[0]?.value;
  return { url: field('originalurl'), savedAt: field('archivetime') };
}

function readManifest(text: string): RecordedOrigin {
  const { originalUrl, archiveTime } = v.parse(ManifestSchema, JSON.parse(text));
  return { url: originalUrl, savedAt: archiveTime };
}
