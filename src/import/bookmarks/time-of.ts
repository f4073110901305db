import { DAY_MS } from '../../model/time.ts';

export type DateOrder = 'day-first' | 'month-first';

const SHORT_DATE = /^(\d\d?)([/.-])(\d\d?)\2(\d{4})(?!\d),?/;
const YEAR_FIRST = /^\d{4}[/.-]\d\d?[/.-]\d/;
const ZONE = /(z|\b(gmt|utc?|[ecmp][sd]t)\b.*|:\d\d(\.\d+)? ?[+-]\d\d:?(\d\d)?)$/i;
/** Chromium counts microseconds from 1601, so its numbers are far larger than any count from 1970. */
const CHROMIUM = { least: 1e16, msBefore1970: 11_644_473_600_000 };
const EARLIEST = Date.UTC(1990, 0);
/** A spreadsheet counts days from 30 December 1899. */
const SPREADSHEET_DAYS_BEFORE_1970 = 25_569;

/** Turns a date, as an export or a spreadsheet writes it, into ISO 8601. One without a zone is taken as UTC. */
export function timeOf(written: string, order?: DateOrder): string | undefined {
  const times = /^\d+(\.\d+)?$/.test(written) ? timesOfCount(Number(written)) : [timeOfText(written, order)];
  const time = times.find((candidate) => candidate >= EARLIEST && candidate <= Date.now() + DAY_MS);
  return time === undefined ? undefined : new Date(time).toISOString();
}

/** As seconds, milliseconds, microseconds and a spreadsheet's days, of which only one can fall in the years of the web. */
function timesOfCount(count: number): number[] {
  if (count >= CHROMIUM.least) return [count / 1000 - CHROMIUM.msBefore1970];
  const fromDays = Math.round(((count - SPREADSHEET_DAYS_BEFORE_1970) * DAY_MS) / 1000) * 1000;
  return [count * 1000, count, count / 1000, fromDays];
}

function timeOfText(written: string, order: DateOrder | undefined): number {
  const text = withYearFirst(written, order);
  // The browser would make some date of almost any text with a number in it.
  const hasMonthNameAndYear = /[a-z]{3}/i.test(text) && /\b\d{4}\b/.test(text);
  if (!YEAR_FIRST.test(text) && !hasMonthNameAndYear) return NaN;
  return Date.parse(ZONE.test(text) ? text : `${text.replace(/(?<=\d)T(?=\d)/, ' ')} UTC`);
}

/** Empty for a date such as 01/02/2024 whose order is not known. */
function withYearFirst(written: string, order: DateOrder | undefined): string {
  const [date, first, , second, year] = SHORT_DATE.exec(written) ?? [];
  if (!date) return written;
  const known = order ?? dateOrderOf([written]);
  if (!known && Number(first) !== Number(second)) return '';
  const [month, day] = known === 'day-first' ? [second, first] : [first, second];
  return `${year}/${month}/${day}${written.slice(date.length)}`;
}

/** The order of a column of dates, where one of them shows it. */
export function dateOrderOf(dates: string[]): DateOrder | undefined {
  for (const date of dates) {
    const [, first, separator, second] = SHORT_DATE.exec(date.trim()) ?? [];
    if (Number(first) > 12 || separator === '.') return 'day-first';
    if (Number(second) > 12) return 'month-first';
  }
  return undefined;
}
