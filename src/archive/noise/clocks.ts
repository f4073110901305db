/** Tells the times that a page shows because time passes from those that it is about, such as a timetable's. */
import type { TextPassage } from '../../model/automatic/comparison.ts';
import { MOMENT, olderAges, recentAges, TIME } from './moments.ts';

const MASK = '◷';
const MOMENTS = new RegExp(MOMENT, 'gi');
const HAS_TIME = new RegExp(TIME, 'i');
const TO_THE_SECOND = /\d\d:\d\d:\d\d|\d:\d\d:\d\d ?[ap]m/i;
const SAYS_DURATION = /\b(record|winn\w+|best|lap|finish\w*|duration|length|run\w*|starts?|ends?|opens?|closes?)\b/i;
const STAMP_WORDS = [
  '(?<!be )(?:updated|generated|rendered|refreshed|retrieved|loaded|fetched|synced)',
  'last (?:update|checked|modified|edited|seen|refresh)',
  'page (?:served|built|made|created)',
  'as of',
  'today is',
  "today[’']s date(?: is)?",
  String.raw`(?:current|local|server|the) (?:time|date)(?: and time)?(?: now)?(?: in [\p{L} ]{2,20}?)?(?: is)?(?: now)?`,
  "(?:it is|it[’']s) (?:now|currently)",
  "^(?:it is|it[’']s|now|time now|today)",
].join('|');
/** A moment right after the words that call it the present. */
const STAMP = new RegExp(
  String.raw`(\b(?:${STAMP_WORDS})(?: on| at| today(?: at)?)?[:,]? ?)${MOMENT}(?! ?[\-–] ?\d)`,
  'giu',
);
const SAYS_WHEN_WRITTEN = /\b(posted|published|updated|edited|submitted|asked|answered|commented|seen|active)\b/i;
/** Beside a time, this many letters are a time zone or an "at". */
const MOST_SPARE_LETTERS = 6;
/** A time in a longer passage is part of what that says. */
const LONGEST_STAMP = 120;

export function hasMoment(text: string): boolean {
  return text.search(MOMENTS) >= 0;
}

/** Gives a function that masks the clocks, the "last updated" and the "5 minutes ago" in a passage of this page. */
export function clockMask(passages: TextPassage[], language: string): (passage: TextPassage) => string {
  const recent = new RegExp(recentAges(language), 'giu');
  const older = new RegExp(olderAges(language), 'giu');
  const bareTimes = passages.filter(({ text }) => text.length <= LONGEST_STAMP && isBareTime(text));

  function isClock(passage: TextPassage): boolean {
    const { kind, text } = passage;
    // Lists and tables hold times as data, and so does a page that has several standing alone.
    if (kind === 'item' || SAYS_DURATION.test(text)) return false;
    return TO_THE_SECOND.test(text) || (bareTimes.length === 1 && bareTimes[0] === passage);
  }

  return (passage) => {
    const text = passage.text.replace(STAMP, `$1${MASK}`).replace(recent, MASK);
    if (text.length > LONGEST_STAMP) return text;
    const isSentence = /[.!?。]$/.test(text) && !SAYS_WHEN_WRITTEN.test(text);
    const ageless = isSentence ? text : text.replace(older, MASK);
    return isClock(passage) ? ageless.replace(MOMENTS, MASK) : ageless;
  };
}

function isBareTime(text: string): boolean {
  if (!HAS_TIME.test(text) || /^time\b/i.test(text) || text.match(MOMENTS)?.length !== 1) return false;
  return text.replace(MOMENTS, '').replace(/[^\p{L}\p{N}]/gu, '').length <= MOST_SPARE_LETTERS;
}
