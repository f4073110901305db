/** Zotero's table has "; " between the values in a cell, and its notes are markup. */
import { collapseSpace } from '../../extract/text.ts';
import { parse } from '../pages/gather-parts.ts';
import type { Entry } from './entry.ts';
import { entryOf, type Fields, stringIn } from './records.ts';

const TAG_COLUMNS = ['manualtags', 'automatictags'];
const BETWEEN_NOTES = /(?<=<\/(?:div|p)>)\s*; (?=<(?:div|p|h\d)\b)/;
/** Stands for the end of a line while the markup's own white space is collapsed. */
const LINE_END = '\0';

export const isZoteroItem = (fields: Fields): boolean => TAG_COLUMNS.some((name) => fields.has(name));

export function entryOfZotero(fields: Fields): Entry {
  const cell = (name: string): string => stringIn(fields.get(name)).trim();
  const entry = entryOf(fields);
  // A paper often has a DOI and no address.
  const doi = cell('doi').replace(/^https?:\/\/(dx\.)?doi\.org\//, '');
  return {
    ...entry,
    address: entry.address.trim() || (doi && `https://doi.org/${doi.replace(/[#?%]/g, encodeURIComponent)}`),
    // A subject heading such as "Birds, Wading" is one tag.
    tags: TAG_COLUMNS.flatMap((name) => cell(name).replaceAll(',', ' ').split(';')),
    notes: cell('notes').split(BETWEEN_NOTES).map(textOfNote),
  };
}

function textOfNote(markup: string): string {
  const { body } = parse(markup);
  for (const link of body.querySelectorAll('a[href^=http]')) {
    const address = link.getAttribute('href') ?? '';
    if (link.textContent.trim() !== address) link.after(` (${address})`);
  }
  for (const cell of body.querySelectorAll('td, th')) cell.after(' ');
  for (const block of body.querySelectorAll('br, p, div, li, tr, pre, blockquote, h1, h2, h3, h4, h5, h6'))
    block.after(LINE_END);
  return body.textContent.split(LINE_END).map(collapseSpace).filter(Boolean).join('\n');
}
