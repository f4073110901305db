import { readableAddress } from '../../model/library/page-facts.ts';
import { tagName } from '../../model/library/tags.ts';
import { fold } from './fold.ts';
import { takesParticles, withoutArticle } from './particles.ts';
import { pairTerms, stemTerm, type Stretch, stretchesIn, termsOf } from './words.ts';

/** What is looked for in a text: a word or its beginning, or a phrase. */
export interface Needle {
  stretches: Stretch[];
  /** What the index has it under. */
  terms: string[];
  asPrefix: boolean;
  /** Whether Arabic's or Hebrew's particles may be joined to its front. */
  mayFollowParticles?: boolean;
  /** Signs that belong to the word, as in `C++`. The index knows nothing of them. */
  signs?: string;
}

/** One thing that a page must hold, in any of these spellings. */
export type Clause = Needle[];

export interface Conditions {
  clauses: Clause[];
  tags: string[];
  sites: string[];
}

export interface Query {
  wanted: Conditions;
  unwanted: Conditions;
  /** Signs alone were typed, which no page holds as words. */
  hasOnlySigns: boolean;
}

const QUOTES = '"“”„«»「」';
/** One part of a query: an optional minus, an optional `tag:` or `site:`, and a quoted phrase or a bare word. */
const PART = new RegExp(
  `(?<minus>(?<!\\S)-)?(?:(?<field>tag|site):\\s*)?(?:[${QUOTES}](?<quoted>[^${QUOTES}]*)[${QUOTES}]?|(?<bare>[^\\s${QUOTES}]+))`,
  'giu',
);
const ADDRESS = /^(\w+:\/\/|[^/]+\.\p{L}{2,}(:\d+)?\/)/u;
const SIGNS_AFTER_WORD = /(?<=\p{L})(\+\+|#)(?=[^\p{L}]*$)/u;

export function parseQuery(typed: string): Query {
  const [wanted, unwanted] = [noConditions(), noConditions()];
  for (const { groups: { minus, field, quoted, bare = '' } = {} } of typed.matchAll(PART)) {
    const conditions = minus ? unwanted : wanted;
    const text = quoted ?? bare;
    if (field?.toLowerCase() === 'tag') conditions.tags.push(tagName(text));
    else if (field) conditions.sites.push(siteNamed(text));
    else conditions.clauses.push(...clausesOf(text, quoted !== undefined, minus === undefined));
  }
  const isEmpty = [wanted, unwanted].every(
    ({ clauses, tags, sites }) => clauses.length + tags.length + sites.length === 0,
  );
  return { wanted, unwanted, hasOnlySigns: isEmpty && typed.trim() !== '' };
}

const noConditions = (): Conditions => ({ clauses: [], tags: [], sites: [] });

function siteNamed(text: string): string {
  const address = URL.parse(text.includes('://') ? text : `https://${text}`);
  return (address?.host ?? text.toLowerCase()).replace(/^(www)?\./, '');
}

/** A wanted word also matches as the start of a longer one. A word after a minus matches only whole. */
function clausesOf(text: string, isQuoted: boolean, isWanted: boolean): Clause[] {
  const isAddress = ADDRESS.test(text);
  const stretches = stretchesIn(isAddress ? readableAddress(text) : text);
  const signs = isAddress ? undefined : SIGNS_AFTER_WORD.exec(fold(text))?.[0];
  if (stretches.length === 0) return [];
  if (signs) {
    const beforeSigns = stretchesIn(fold(text).slice(0, fold(text).lastIndexOf(signs)));
    return [
      [{ ...needleOf(beforeSigns, false), signs }],
      ...wordClauses(stretches.slice(beforeSigns.length), isWanted),
    ];
  }
  if (isAddress) return [[needleOf(stretches, isWanted)]];
  // Leaving out `e-mail` must not leave out every page with `mail`.
  return isQuoted || (!isWanted && stretches.length > 1)
    ? [[needleOf(stretches, false)]]
    : wordClauses(stretches, isWanted);
}

function wordClauses(stretches: Stretch[], mayBeUnfinished: boolean): Clause[] {
  return stretches.map(({ text, unspaced }) => {
    // One letter begins too many words to be of use as a beginning.
    const asPrefix = mayBeUnfinished && !unspaced && text.length > 1;
    if (!takesParticles(text)) return [needleOf([{ text, unspaced }], asPrefix)];
    const stem = withoutArticle(text);
    const needle = { ...needleOf([{ text: stem, unspaced }], asPrefix), mayFollowParticles: true };
    return asPrefix ? [needle] : [needle, { ...needle, terms: [stemTerm(stem)] }];
  });
}

function needleOf(stretches: Stretch[], asPrefix: boolean): Needle {
  return { stretches, terms: [...stretches.flatMap(termsOf), ...pairTerms(stretches)], asPrefix };
}

/** Whether the index can only say that a page may hold this, so that its text must be read. */
export function needsReading(clause: Clause): boolean {
  return clause.some(({ terms, signs }) => terms.length > 1 || signs !== undefined);
}

/** What to mark in the pages that a query finds, phrases first. */
export function needlesOf({ wanted: { clauses } }: Query): Needle[] {
  return clauses.toSorted((one, other) => Number(needsReading(other)) - Number(needsReading(one))).flat();
}
