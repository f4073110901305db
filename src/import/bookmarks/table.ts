import Papa from 'papaparse';
import { ImportError } from '../../model/library/imported.ts';
import type { Entry } from './entry.ts';
import { entryOf, fieldName, kindsAmong } from './records.ts';
import { dateOrderOf } from './time-of.ts';

const DELIMITERS = [',', ';', '\t', '|'];
/** A spreadsheet may have put a title or a few remarks above the header. */
const HEADER_WITHIN = 20;

/** The rows of a CSV file from Pocket, Raindrop, Instapaper or wallabag. Nothing if the text is no such table. */
export function entriesInTable(text: string): Entry[] | undefined {
  const lines = text.split(/\r\n?|\n/);
  for (const [place, line] of lines.slice(0, HEADER_WITHIN).entries())
    for (const delimiter of DELIMITERS) {
      const names = line.split(delimiter).map(fieldName);
      const kinds = kindsAmong(names);
      if (!kinds.has('address')) continue;
      // Safari and the password managers export addresses with titles too.
      if (names.includes('password')) throw new ImportError('passwords');
      if (kinds.size > 1) return entriesUnder(lines.slice(place).join('\n'), delimiter);
    }
  return undefined;
}

function entriesUnder(table: string, delimiter: string): Entry[] {
  const { data, errors } = Papa.parse<string[]>(table, { delimiter, newline: '\n' });
  const [header = []] = data;
  const names = header.map(fieldName);
  const misquoted = new Set(errors.map(({ row }) => row));
  const entries = data.flatMap((cells, row): Entry[] => {
    if (cells.join('').trim() === '' || cells.join() === header.join()) return [];
    if (misquoted.has(row)) return [{ address: '', title: cells.join(delimiter), fault: 'open-quote' }];
    return [entryOf(new Map(names.map((name, column) => [name, cells[column]])))];
  });
  // Only wallabag has a column "Creation date", and it writes the day first.
  const usualOrder = names.includes('creationdate') ? 'day-first' : undefined;
  const dateOrder = dateOrderOf(entries.map(({ time = '' }) => time)) ?? usualOrder;
  return entries.map((entry) => ({ ...entry, dateOrder }));
}
