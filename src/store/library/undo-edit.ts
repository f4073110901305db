import { type Page, PageSchema } from '../../model/library/library-page.ts';
import { read, write } from '../database.ts';
import type { Readable } from '../schema.ts';
import { type Edit, writeEdit } from './page-edits.ts';
import { pagesWithIds } from './pages.ts';

const FIELDS = Object.keys(PageSchema.entries) as (keyof Page)[];

/** Whether undoing would restore everything, and cost no later change. */
export async function canUndo(edit: Edit): Promise<boolean> {
  return (await read(['pages'], (stores) => reverseOf(stores, edit))) !== undefined;
}

/** Gives whether it could. Otherwise it changes nothing. */
export function undoEdit(edit: Edit): Promise<boolean> {
  return write(['pages'], async (stores) => {
    const reverse = await reverseOf(stores, edit);
    if (reverse) await writeEdit(stores, reverse);
    return reverse !== undefined;
  });
}

/** Nothing unless each field that the edit changed is still as it left it. The other fields stay as they are now. */
async function reverseOf(stores: Readable<'pages'>, edit: Edit): Promise<Edit | undefined> {
  const [earlier, edited] = [byId(edit.before), byId(edit.after)];
  const current = await pagesWithIds(stores, [...edited.keys()]);
  if (current.length < edited.size) return undefined;
  const restored = edit.before.filter(({ id }) => !edited.has(id));
  for (const now of current) {
    const [was, left = now] = [earlier.get(now.id), edited.get(now.id)];
    // A page that the edit made is about to go, so none of it may have changed.
    const fields = was ? FIELDS.filter((field) => differ(was[field], left[field])) : FIELDS;
    if (fields.some((field) => differ(left[field], now[field]))) return undefined;
    if (was) restored.push({ ...now, ...Object.fromEntries(fields.map((field) => [field, was[field]])) });
  }
  return { before: current, after: restored };
}

const differ = (one: unknown, other: unknown): boolean => one !== other && asText(one) !== asText(other);

/** Equal for equal values, in whatever order their fields were set. */
function asText(value: unknown): string {
  const isRecord = (part: unknown): part is object => part instanceof Object && !Array.isArray(part);
  return JSON.stringify(value, (_, part: unknown) =>
    isRecord(part) ? Object.fromEntries(Object.entries(part).sort(([one], [other]) => one.localeCompare(other))) : part,
  );
}

const byId = (pages: Page[]): Map<number, Page> => new Map(pages.map((page) => [page.id, page]));
