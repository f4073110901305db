/** A clock is a time or a date that is the save's own, in both saves. A departure is not. */
import { orNothing } from '../../model/or-nothing.ts';
import type { Sighting } from './ages.ts';
import { type Excuse, type Stretch, stretchOf, withPlainDigits } from './edits.ts';

const MINUTE_MS = 60_000;
const HALF_DAY_MS = 720 * MINUTE_MS;
const TIME = /(?<![\d:+])(\d\d?)(?::| ?[h時时点시] ?)(\d\d)(?::(\d\d)(?:[.,]\d+)?)?(?!\d)(?: ?([ap])\.?m\b\.?)?/gi;
/** A clock shows whole minutes, and the page took a while to load. */
const MOST_LAG_MS = 2.5 * MINUTE_MS;
const MOST_LEAD_MS = 0.5 * MINUTE_MS;
/** Minutes east of UTC. */
const ALL_ZONES = Array.from({ length: 53 }, (_, place) => place * 30 - 720).concat(345);
/** As between the words of "Monday, the 2nd of March". */
const LONGEST_GAP_IN_DATE = 7;

export interface Clock extends Excuse {
  /**
   * Whether chance could hardly explain it. A date alone, a time in a table and one in another zone than the user's or
   * UTC may be a deadline or a departure that was put off by just as long as has passed.
   */
  isCertain: boolean;
}

export function clockBetween(before: Sighting, after: Sighting): Clock | undefined {
  const ownZone = ({ savedAt }: Sighting): number => -new Date(savedAt).getTimezoneOffset();
  const near = clockIn(before, ownZone(before), after, ownZone(after)) ?? clockIn(before, 0, after, 0);
  if (near) return { ...near, isCertain: after.passage.kind !== 'item' };
  for (const zone of ALL_ZONES) {
    const far = clockIn(before, zone, after, zone);
    if (far) return { ...far, isCertain: false };
  }
  const dates = { before: datesIn(before, ownZone(before)), after: datesIn(after, ownZone(after)) };
  return dates.before.length > 0 && dates.after.length > 0 ? { ...dates, isCertain: false } : undefined;
}

function clockIn(before: Sighting, oldZone: number, after: Sighting, newZone: number): Excuse | undefined {
  const [old] = timesIn(before, oldZone);
  // A clock keeps its distance from ours, but for the seconds that it does not show.
  const current = old && timesIn(after, newZone).find(({ lag }) => Math.abs(lag - old.lag) < 1.5 * MINUTE_MS);
  return current && { before: [old, ...datesIn(before, oldZone)], after: [current, ...datesIn(after, newZone)] };
}

/** The times of day in a passage that were the present in this zone. */
function timesIn({ passage, savedAt }: Sighting, zone: number): (Stretch & { lag: number })[] {
  return Array.from(withPlainDigits(passage.text).matchAll(TIME)).flatMap((match) => {
    const [, hours, minutes, seconds = 0, half] = match;
    const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hours);
    const shown = (hour * 60 + Number(minutes)) * MINUTE_MS + Number(seconds) * 1000;
    const period = half || hour > 12 ? 2 * HALF_DAY_MS : HALF_DAY_MS;
    const lag = ((savedAt + zone * MINUTE_MS - shown + MOST_LEAD_MS) % period) - MOST_LEAD_MS;
    return lag <= MOST_LAG_MS ? { ...stretchOf(match), lag } : [];
  });
}

/** The runs of words that spell the day of the save, in any order. Each has at least its day and its month. */
function datesIn({ passage, savedAt, language }: Sighting, zone: number): Stretch[] {
  if (!/\p{N}/u.test(passage.text)) return [];
  const fields = dateFields(new Date(savedAt + zone * MINUTE_MS), language);
  const runs: (Stretch & { fields: string[]; words: number })[] = [];
  for (const match of withPlainDigits(passage.text).matchAll(/(?<![\p{Sc}\d])\d+|\p{L}+/gu)) {
    const named = fields.get(plainWord(match[0]));
    if (!named) continue;
    const { start, end } = stretchOf(match);
    const run = runs.at(-1);
    if (run && start - run.end <= LONGEST_GAP_IN_DATE)
      Object.assign(run, { end, fields: [...run.fields, ...named], words: run.words + 1 });
    else runs.push({ start, end, fields: named, words: 1 });
  }
  return runs.filter((run) => run.words > 1 && run.fields.includes('day') && run.fields.includes('month'));
}

const plainWord = (word: string): string => word.toLowerCase().replace(/^0+|\.$/g, '');

const formatsByLanguage = new Map<string, Intl.DateTimeFormat[]>();

/** The words for a date, each with the fields that it can stand for. */
function dateFields(date: Date, language: string): Map<string, string[]> {
  const formats = formatsByLanguage.getOrInsertComputed(language, () => [language, 'en'].flatMap(formatsOf));
  const fields = new Map<string, string[]>();
  for (const { type, value } of formats.flatMap((format) => format.formatToParts(date)))
    if (type !== 'literal') fields.getOrInsert(plainWord(value), []).push(type);
  return fields;
}

function formatsOf(language: string): Intl.DateTimeFormat[] {
  const styles: Intl.DateTimeFormatOptions[] = [
    { dateStyle: 'full' },
    { dateStyle: 'short' },
    { weekday: 'short', day: 'numeric', month: 'short' },
  ];
  const common = { timeZone: 'UTC', numberingSystem: 'latn', calendar: 'gregory' };
  return styles.flatMap((style) => orNothing(() => new Intl.DateTimeFormat(language, { ...style, ...common })) ?? []);
}
