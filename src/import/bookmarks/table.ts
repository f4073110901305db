import Papa from 'papaparse';
import { ImportError } from '../../model/library/imported.ts';
import { type Importer, isPlainText, plainTextOf } from '../importer.ts';
import type { Entry } from './entry.ts';
import { entryOf, type Fields, fieldName, kindsAmong } from './records.ts';
import { dateOrderOf } from './time-of.ts';
import { entryOfZotero, isZoteroItem } from './zotero.ts';

const LINE_END = /\r\n?|\n/;
const DELIMITERS = [',', ';', '\t', '|'];
/** A spreadsheet may have put a title or a few remarks above the header. */
const HEADER_WITHIN = 20;

/** A CSV file from Pocket, Raindrop, Instapaper, wallabag or Zotero. */
export const tableImporter: Importer = {
  evidence: 'header',
  recognises: (start) => isPlainText(start) && headerIn(start.split(LINE_END)) !== undefined,
  async read(file) {
    const lines = (await plainTextOf(file)).split(LINE_END);
    const header = headerIn(lines);
    // Safari and the password managers export addresses with titles too.
    if (header?.hasPasswords) throw new ImportError('passwords');
    return header && { entries: entriesUnder(lines.slice(header.place).join('\n'), header.delimiter) };
  },
};

function headerIn(lines: string[]): { place: number; delimiter: string; hasPasswords: boolean } | undefined {
  for (const [place, line] of lines.slice(0, HEADER_WITHIN).entries())
    for (const delimiter of DELIMITERS) {
      const names = line.split(delimiter).map(fieldName);
      const [kinds, hasPasswords] = [kindsAmong(names), names.includes('password')];
      if (kinds.has('address') && (kinds.size > 1 || hasPasswords)) return { place, delimiter, hasPasswords };
    }
  return undefined;
}

/** PHP, which wallabag is written in, does not double a quotation mark that follows a backslash. */
function parsed(table: string, delimiter: string): Papa.ParseResult<string[]> {
  const parse = (text: string): Papa.ParseResult<string[]> => Papa.parse<string[]>(text, { delimiter, newline: '\n' });
  const asWritten = parse(table);
  if (faultsIn(asWritten) === 0 || !table.includes('\\"')) return asWritten;
  // Where a cell ends with a backslash, the mark after it closes the cell all the same.
  const unescaped = [/\\"/g, new RegExp(`\\\\"(?![${delimiter}\\n]|$)`, 'g')];
  const readings = [asWritten, ...unescaped.map((mark) => parse(table.replace(mark, '$&"')))];
  return readings.reduce((best, reading) => (faultsIn(reading) < faultsIn(best) ? reading : best));
}

function faultsIn({ data, errors }: Papa.ParseResult<string[]>): number {
  return errors.length + data.filter((cells) => cells.join('') !== '' && cells.length !== data[0]?.length).length;
}

function entriesUnder(table: string, delimiter: string): Entry[] {
  const { data, errors } = parsed(table, delimiter);
  const [header = []] = data;
  const names = header.map(fieldName);
  const misquoted = new Set(errors.map(({ row }) => row));
  const entries = data.flatMap((cells, row): Entry[] => {
    if (cells.join('').trim() === '' || cells.join() === header.join()) return [];
    if (misquoted.has(row)) return [{ address: '', title: cells.join(delimiter), fault: 'open-quote' }];
    const fields: Fields = new Map(names.map((name, column) => [name, cells[column]]));
    return [isZoteroItem(fields) ? entryOfZotero(fields) : entryOf(fields)];
  });
  // Only wallabag has a column "Creation date", and it writes the day first.
  const usualOrder = names.includes('creationdate') ? 'day-first' : undefined;
  const dateOrder = dateOrderOf(entries.map(({ time = '' }) => time)) ?? usualOrder;
  return entries.map((entry) => ({ ...entry, dateOrder }));
}
