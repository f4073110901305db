import english from '../../_locales/en/problems.json' with { type: 'json' };
import type { Failure } from '../model/failure.ts';
import type { Difference, Problem } from '../model/archive/problem.ts';

type Key = keyof typeof english;
export type Translate = (key: Key, ...values: string[]) => string;

/** For files and terminals, where the browser's languages are out of reach. */
const inEnglish: Translate = (key, ...values) =>
  english[key].replace(/\$(\d)/g, (_, place: string) => values[Number(place) - 1] ?? '');

const keyOf = (group: string, code: string): Key => `${group}_${code.replaceAll('-', '_')}` as Key;

export function subjectText({ subject }: Pick<Problem, 'subject'>, translate: Translate = inEnglish): string {
  return translate(keyOf('subject', subject));
}

export function reasonText(
  { reason, status, selectors, standIn }: Pick<Problem, 'reason' | 'status' | 'selectors' | 'standIn'>,
  translate: Translate = inEnglish,
): string {
  const detail = status ?? selectors?.join(', ');
  return translate(standIn ? keyOf('standIn', standIn) : keyOf('reason', reason)) + (detail ? ` (${detail})` : '');
}

export function differenceText({ part, fault, heading }: Difference, translate: Translate = inEnglish): string {
  const what = translate(keyOf('part', part));
  return translate(
    keyOf('fault', fault),
    heading ? translate('partUnder', what, heading) : translate('partAtTop', what),
  );
}

export function problemText(problem: Problem): string {
  if (problem.difference) return differenceText(problem.difference);
  return `${[subjectText(problem), problem.url].filter(Boolean).join(' ')}: ${reasonText(problem)}`;
}

/** A sentence. A page that could not be fetched fails for the same reasons as an asset. */
export function failureText(
  { code, detail = '', httpStatus, standIn }: Failure,
  translate: Translate = inEnglish,
): string {
  if (keyOf('error', code) in english) return translate(keyOf('error', code), detail);
  if (!(keyOf('reason', code) in english)) return translate('error_unexpected', code);
  return `${reasonText({ reason: code as Problem['reason'], status: httpStatus, standIn }, translate)}.`;
}
