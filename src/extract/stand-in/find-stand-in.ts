/** The one test of whether a site has sent something else in the place of a page. docs/checking.md has the rules. */
import type { StandIn } from '../../model/archive/problem.ts';
import type { EarlierCopy, History } from '../../model/library/history.ts';
import { lettersOf } from '../article/heading.ts';
import type { Answer } from './answer.ts';
import type { Outline } from './outline.ts';
import { type Suspicion, suspicionsOf } from './suspicions.ts';

/** In letters: a few paragraphs. */
const MUCH_TEXT = 400;
const MOST = 0.6;

export interface Evidence extends Answer {
  history?: History;
}

/** False for nearly every page, whose history then need not be read. */
export function couldBeStandIn(answer: Answer): boolean {
  return suspicionsOf(answer).length > 0;
}

export function findStandIn(evidence: Evidence): StandIn | undefined {
  const { page, history: { good, accepted = [] } = {} } = evidence;
  const kind = suspicionsOf(evidence).find((suspicion) => holds(suspicion, page, good))?.kind;
  const isAccepted = accepted.some(
    (copy) => copy.standIn === kind && (copy.title === page.document.title || saysTheSame(page, copy)),
  );
  return isAccepted ? undefined : kind;
}

function holds({ kind, proof }: Suspicion, page: Outline, good: EarlierCopy | undefined): boolean {
  if (proof === 'sure') return true;
  if (!good) return proof === 'likely';
  const { lost, whole } = lossSince(good, page);
  const hasLostMuch = lost >= MUCH_TEXT && lost > (Number.isFinite(page.length) ? page.length : MOST * whole);
  if (proof === 'likely') return hasLostMuch || !saysTheSame(page, good);
  const isReplaced = lost > MOST * whole && !sharesTitle(page, good);
  if (proof === 'lost') return hasLostMuch || isReplaced;
  // A short page may be rewritten from top to bottom, so brevity alone counts only against a long one.
  return isReplaced && (kind !== 'notice' || lost >= 2 * MUCH_TEXT);
}

/** How many letters an earlier copy has, and how many are in paragraphs that the page no longer has anywhere. */
function lossSince({ text }: EarlierCopy, { document }: Outline): { lost: number; whole: number } {
  const now = lettersOf(document.body.textContent);
  const lines = text.split('\n').map(lettersOf);
  return { lost: lines.filter((line) => !now.includes(line)).join('').length, whole: lines.join('').length };
}

function saysTheSame({ lines }: Outline, { text }: EarlierCopy): boolean {
  const before = lettersOf(text);
  const now = lines.map(lettersOf);
  return now.filter((line) => before.includes(line)).join('').length > MOST * now.join('').length;
}

/** Whether the page still goes by its name, and not only by that of its site. */
function sharesTitle({ document, headline }: Outline, { title }: EarlierCopy): boolean {
  if (title === '') return document.title === '';
  const names = lettersOf(`${document.title} ${headline}`);
  return title.split(/ [-–—|·] /).every((part) => names.includes(lettersOf(part)));
}
