/** "5 minutes ago" and, an hour later, "1 hour ago" name one moment. The times of the two saves show that. */
import type { ComparedPassage } from '../../model/automatic/comparison.ts';
import { collapseSpace } from '../../extract/text.ts';
import { orNothing } from '../../model/or-nothing.ts';
import { type Excuse, type Stretch, stretchOf, withPlainDigits } from './edits.ts';
import { DAY_MS } from '../../model/time.ts';

/** A passage as one save had it. */
export interface Sighting {
  passage: ComparedPassage;
  savedAt: number;
  language: string;
}

const UNITS = [
  ['second', 1000],
  ['minute', 60_000],
  ['hour', 3_600_000],
  ['day', DAY_MS],
  ['week', 7 * DAY_MS],
  ['month', 30.44 * DAY_MS],
  ['year', 365.25 * DAY_MS],
] as const;
/** Those of the interface. A page that names no language, or the wrong one, is likely to be in one of them. */
const LANGUAGES = ['ar', 'de', 'en', 'es', 'fr', 'ja', 'ko', 'pt', 'ru', 'zh'];
/** One amount for each plural form that a language may have. */
const AMOUNTS = [0, 1, 2, 3, 5, 11, 21, 100];
/** From the server's reading of its clock to the save. */
const LOADING_MS = 30_000;

interface Phrase {
  pattern: RegExp;
  unitMs: number;
  /** Negative for the past. A phrase with a number has only its sign here. */
  amount: number;
}

/** Some words, and the earliest and latest moment that they can mean. */
interface Age extends Stretch {
  offsetMs: number;
  unitMs: number;
  earliest: number;
  latest: number;
}

export function agesBetween(before: Sighting, after: Sighting): Excuse {
  const excuse: Excuse = { before: [], after: [] };
  const earlierAges = agesIn(before);
  const laterAges = earlierAges.length > 0 ? agesIn(after) : [];
  for (const old of earlierAges) {
    for (const current of laterAges) {
      const isOneMoment = old.earliest <= current.latest && current.earliest <= old.latest;
      // "Ships in 3 weeks" that says 2 an hour later was more likely brought forward.
      const isTooSoon = old.offsetMs > 0 && after.savedAt - before.savedAt < old.unitMs / 2;
      if (!isOneMoment || isTooSoon || current.offsetMs > old.offsetMs) continue;
      excuse.before.push(old);
      excuse.after.push(current);
    }
  }
  const laterMarked = markedAgesIn(after);
  for (const [moment, old] of markedAgesIn(before)) {
    const current = laterMarked.get(moment);
    if (!current) continue;
    excuse.before.push(old);
    excuse.after.push(current);
  }
  return excuse;
}

function agesIn({ passage, savedAt, language }: Sighting): Age[] {
  const text = withPlainDigits(passage.text);
  const phrases = [...new Set([language, ...LANGUAGES])].flatMap(phrasesOf);
  // Searching is much quicker than listing no matches.
  return phrases
    .filter(({ pattern }) => text.search(pattern) >= 0)
    .flatMap(({ pattern, unitMs, amount }) =>
      Array.from(text.matchAll(pattern), (match) => {
        const offsetMs = amount * Number(match[1] ?? 1) * unitMs;
        // Some sites round, and others count only whole units. "Now" is the first minute.
        const [sooner, later] = offsetMs > 0 ? [unitMs / 2, unitMs] : [unitMs, unitMs / 2];
        const slack = amount === 0 ? 2 * LOADING_MS : LOADING_MS;
        const moment = savedAt + offsetMs;
        return { ...stretchOf(match), offsetMs, unitMs, earliest: moment - sooner - slack, latest: moment + later };
      }),
    );
}

const phrasesByLanguage = new Map<string, Phrase[]>();

/** The browser's own words for a distance in time. */
function phrasesOf(language: string): Phrase[] {
  return phrasesByLanguage.getOrInsertComputed(language, () => {
    const phrases = new Map<string, Phrase>();
    for (const style of ['long', 'short', 'narrow'] as const) {
      const options = { style, numberingSystem: 'latn' };
      for (const numeric of ['always', 'auto'] as const) {
        const format = orNothing(() => new Intl.RelativeTimeFormat(language, { ...options, numeric }));
        if (format) addPhrases(format, phrases);
      }
    }
    return [...phrases.values()];
  });
}

function addPhrases(format: Intl.RelativeTimeFormat, phrases: Map<string, Phrase>): void {
  for (const [unit, unitMs] of UNITS) {
    for (const amount of AMOUNTS.flatMap((one) => [-one, one])) {
      const parts = format.formatToParts(amount, unit);
      const hasNumber = parts.some(({ type }) => type !== 'literal');
      // "-5 min" and "+5 min" are as likely to be a delay.
      if (/^[-+−]/.test(parts[0]?.value ?? '') || (hasNumber && amount === 0)) continue;
      const source = parts
        .map(({ type, value }) => (type === 'literal' ? patternOf(value) : '(?<![\\d.,])(\\d+)'))
        .join(' ?');
      const pattern = (): RegExp => new RegExp(`(?<![a-zа-я])${source}(?![a-zа-я])`, 'gi');
      phrases.getOrInsertComputed(source, () => ({
        pattern: pattern(),
        unitMs,
        amount: hasNumber ? Math.sign(amount) : amount,
      }));
    }
  }
}

/** Pages write "min.", "min" and "mins". */
function patternOf(words: string): string {
  return collapseSpace(words)
    .split('.')
    .map((piece) => RegExp.escape(piece))
    .join('s?\\.?');
}

/** The `time` elements that show how long ago their moment was, in whatever words, by that moment. */
function markedAgesIn({ passage, savedAt }: Sighting): Map<number, Stretch> {
  const ages = new Map<number, Stretch>();
  for (const figure of passage.figures) {
    const moment = Date.parse(figure.getAttribute('datetime') ?? '');
    const text = collapseSpace(figure.textContent);
    const start = passage.text.indexOf(text);
    const [amount, ...others] = withPlainDigits(text).match(/\d+/g) ?? [];
    const isItsAge = (unitMs: number): boolean => Math.abs((savedAt - moment) / unitMs - Number(amount)) <= 1;
    const showsAge = amount === undefined || (others.length === 0 && UNITS.some(([, unitMs]) => isItsAge(unitMs)));
    if (moment <= savedAt && start >= 0 && showsAge) ages.set(moment, { start, end: start + text.length });
  }
  return ages;
}
