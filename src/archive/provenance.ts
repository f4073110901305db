import * as v from 'valibot';
import type { Archive, PageMeta } from '../model/archive/archive.ts';
import { publicAddress } from '../model/address/address-tokens.ts';
import { fragmentOf } from '../model/address/fragment.ts';
import { pageKey, withoutTracking } from '../model/address/page-key.ts';
import { SAVE_MODES, type SaveMode } from '../model/rules/plan.ts';
import { type Problem, ProblemSchema } from '../model/archive/problem.ts';
import { escapeAttribute } from './html/escape.ts';
import { problemText } from './problem-text.ts';

const LEADING_COMMENT = /<!--\s*(?:Page saved with|Saved with|Archive processed by) [^\n]*\n(.*?)-->/s;
const SEARCHED_CHARACTERS = 200_000;

const MISSING_FROM_PAGE_TOO = ' [missing from the page too]';

/** An import must not join two pages that led to one address, nor judge a fragment again. */
export function noteAddress(meta: PageMeta, address: string): void {
  const [asked, arrived] = [withoutTracking(publicAddress(address)), publicAddress(meta.url)];
  if (pageKey(asked) !== pageKey(arrived) || fragmentOf(arrived)) meta.address = asked;
}

/** Where a copy came from, when, and what it lacks: as a comment for people and as meta tags for programs. */
export function provenanceOf(
  { meta, problems }: Pick<Archive, 'meta' | 'problems'>,
  mode: SaveMode = 'page',
): { comment: string; tags: string } {
  const kindOf = ({ reason }: Problem): string => (reason === 'differs' ? 'differs' : 'missing');
  const lineOf = (problem: Problem): string =>
    `${kindOf(problem)}: ${problemText(problem)}${problem.weight === 'broken' ? MISSING_FROM_PAGE_TOO : ''}`;
  const lost = problems.filter(({ weight }) => weight === 'lost');
  const url = publicAddress(meta.url);
  const askedFor = meta.address ? [`asked for: ${meta.address}`] : [];
  const lines = [
    'Saved with Stillpage',
    `url: ${url}`,
    ...askedFor,
    `saved date: ${meta.savedAt}`,
    ...problems.map(lineOf),
  ];
  const tag = (name: string, content: string): string =>
    `<meta name="stillpage:${name}" content="${escapeAttribute(content)}">`;
  return {
    comment: `<!--\n${lines.map((line) => ` ${line.replace(/[<>\n\r]/g, encodeURIComponent)}\n`).join('')}-->`,
    tags: [
      tag('url', url),
      meta.address ? tag('address', meta.address) : '',
      tag('saved', meta.savedAt),
      mode === 'page' ? '' : tag('mode', mode),
      ...lost.map((problem) => tag(kindOf(problem), problemText(problem))),
      problems.length > 0 ? problemsTag(problems) : '',
    ].join(''),
  };
}

/** Every problem as JSON, which an import reads. Single quotes around it spare an entity for each double one. */
function problemsTag(problems: Problem[]): string {
  // The schema puts the fields in one order, so equal problems give equal bytes.
  const json = JSON.stringify(v.parse(v.array(ProblemSchema), problems));
  return `<meta name="stillpage:problems" content='${escapeAttribute(json).replaceAll("'", '&#39;').replaceAll('&quot;', '"')}'>`;
}

/** The mode that a copy's provenance names. That of a whole page names none. */
export function modeInProvenance(provenance: string): SaveMode | undefined {
  return SAVE_MODES.find((mode) => provenance.includes(`<meta name="stillpage:mode" content="${mode}">`));
}

/** The address and time in the leading comment of a saved file: ours, or SingleFile's. */
export function readProvenance(html: string): Partial<Pick<PageMeta, 'url' | 'savedAt'>> {
  const comment = LEADING_COMMENT.exec(html.slice(0, SEARCHED_CHARACTERS))?.[1] ?? '';
  const field = (name: string): string => new RegExp(`^\\s*${name}: (.*)`, 'm').exec(comment)?.[1]?.trim() ?? '';
  const time = new Date(field('saved date'));
  return { url: URL.parse(field('url'))?.href, savedAt: Number.isNaN(time.getTime()) ? undefined : time.toISOString() };
}

/** The time as the source bar shows it. */
export function shownTime(savedAt: string): string {
  return `${savedAt.slice(0, 16).replace('T', ' ')} UTC`;
}

/** A copy's markup and the parts of its provenance, in turn. */
export function splitAtProvenance(html: string): string[] {
  return html.split(
    /(^\uFEFF|<!--\n Saved with Stillpage\n[^<>]*-->|(?:<meta name="stillpage:\w+" content=(?:"[^"]*"|'[^'<>]*')>)+)/,
  );
}
