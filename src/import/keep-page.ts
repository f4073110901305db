/** Puts a page that was read from a file into the library, unless that has the very save already. */
import { lettersOf } from '../marks/page-text.ts';
import { standInAmong } from '../model/archive/problem.ts';
import type { Effect, ImportedItem, Remark } from '../model/library/imported.ts';
import type { Page, Version } from '../model/library/library-page.ts';
import type { Highlight, Marks } from '../model/marks/marks.ts';
import type { FileSource } from '../model/save.ts';
import { importChannel } from '../platform/import-channel.ts';
import { addHeads } from '../store/library/add-backed-up.ts';
import { loadPageAt, loadPages } from '../store/library/pages.ts';
import type { ImportRun } from './import-run.ts';
import type { SavedPage } from './pages/read-saved-page.ts';

type Outcome = Pick<ImportedItem, 'status' | 'reason' | 'remark' | 'effect'>;

export function keepPage(saved: SavedPage, run: ImportRun): Promise<Outcome> {
  return saved.isOurs ? keepOwnFile(saved, run) : keepSource(saved, saved.source);
}

async function keepSource({ mode, lacksFolder, addressFrom }: SavedPage, source: FileSource): Promise<Outcome> {
  const { isComplete, ...effect } = await importChannel.call('keepPage', { source, mode });
  if (!effect.addsSave) return { status: 'known', effect };
  const remarks: Remark[] = [];
  if (standInAmong(source.problems ?? [])) remarks.push('stand-in');
  else if (lacksFolder || !isComplete) remarks.push(lacksFolder ? 'folder-missing' : 'parts-missing');
  if (addressFrom === 'bytes') remarks.push('address-unknown');
  return { status: 'added', reason: remarks[0], remark: remarks[1], effect };
}

/** Our own file is known by its address and time, since cleaning it again might not give the same bytes. */
async function keepOwnFile(saved: SavedPage, run: ImportRun): Promise<Outcome> {
  const { file, savedAt, address } = saved.source;
  // Its page may have been merged since, and an earlier release's file names only where its address led.
  const holder = (await (run.pagesBySave ??= pagesBySave())).get(`${file.url} ${savedAt}`);
  const page = holder ?? (await loadPageAt(address ?? file.url));
  const marks = saved.source.marks && alignedWith(page, saved.source.marks);
  // An import that lacked the file's folder is worth doing again.
  const isThisSave = ({ meta, origin, status }: Version): boolean =>
    meta.savedAt === savedAt && (origin !== 'imported' || status === 'saved');
  if (!holder?.versions.some(isThisSave))
    return keepSource(saved, { ...saved.source, marks, address: holder?.url ?? address });
  const [added] = await addHeads([{ ...holder, ...marks, deletedAt: undefined }]);
  const effect: Effect = { pageId: holder.id, addsSave: false, changes: added?.changes };
  return { status: 'known', effect };
}

async function pagesBySave(): Promise<Map<string, Page>> {
  const { intact: pages } = await loadPages();
  return new Map(pages.flatMap((page) => page.versions.map(({ meta }) => [`${meta.url} ${meta.savedAt}`, page])));
}

/** A file may have less of a highlight's context than its page has, or more. That makes it no second highlight. */
function alignedWith(page: Page | undefined, marks: Marks): Marks {
  const unmatched = new Set(page?.highlights);
  const aligned = (highlight: Highlight): Highlight => {
    const known = unmatched.values().find((other) => isSamePassage(other, highlight));
    if (known) unmatched.delete(known);
    return known ? { ...highlight, quote: known.quote } : highlight;
  };
  return { ...marks, highlights: marks.highlights?.map(aligned) };
}

function isSamePassage(one: Highlight, other: Highlight): boolean {
  const both = (part: keyof Highlight['quote']): [string, string] => [
    lettersOf(one.quote[part]),
    lettersOf(other.quote[part]),
  ];
  const [[exact, otherExact], [before, otherBefore], [after, otherAfter]] = [
    both('exact'),
    both('prefix'),
    both('suffix'),
  ];
  const startsAlike = before.endsWith(otherBefore) || otherBefore.endsWith(before);
  const endsAlike = after.startsWith(otherAfter) || otherAfter.startsWith(after);
  return exact === otherExact && (one.added === other.added || (startsAlike && endsAlike));
}
