/**
 * The first two releases wrote a file's problems only as English sentences. These are their words, which stay as they
 * are when the interface's change.
 */
import type { Difference, Problem } from '../../model/archive/problem.ts';

type Described = Omit<Problem, 'weight'>;
type Wording<Code extends string> = Partial<Record<Code, string>>;

const SUBJECTS: Wording<Problem['subject']> = {
  stylesheet: 'Stylesheet',
  image: 'Image',
  font: 'Font',
  media: 'Video or audio',
  page: 'Page',
  frame: 'Frame',
  canvas: 'Drawing',
  embed: 'Embedded document',
  content: 'Content',
};

const REASONS: Wording<Problem['reason']> = {
  network: 'The server could not be reached',
  timeout: 'The server did not answer in time',
  'server-error': 'The server had an error',
  'rate-limited': 'The server asked for fewer requests',
  'bad-url': 'The address is not a web address',
  'private-address': 'A public page may not read a private address',
  'not-found': 'The server does not have it',
  refused: 'The server refused',
  'too-many-redirects': 'It redirects more than 10 times',
  'wrong-type': 'The server sent another kind of file',
  'too-large': 'It is over the size limit in the settings',
  skipped: 'You chose to save without it',
  deadline: 'The save reached its time limit',
  'over-budget': 'The save reached its total size limit',
  'removed-by-rule': 'A site rule removed a large part of the main content',
  'too-deep': 'It is nested more deeply than a copy can hold',
  unreadable: 'The browser does not let it be read',
  'not-in-file': 'It is not in the imported file',
  unsupported: 'It cannot be shown without running or loading something',
  'linked-only': 'Only a picture and a link were kept',
  endless: 'The page keeps loading more; the copy stops at what had arrived',
  'too-many-images': 'The chapter goes on past 2,048 images',
  'left-out': 'The reading copy lacks text that may be part of the article',
  'too-many-pages': 'The article goes on past 20 pages',
  'in-background': 'The tab was in the background, where a page may not load what waits to be scrolled to',
  'not-scrolled':
    'It was saved automatically, without scrolling, so what the page loads or shows further down may be missing',
  'out-of-reach': 'The page draws more as it is scrolled, and the copy has only what was in view',
  'still-loading': 'It was still loading',
  'never-filled': 'The page had not shown its content',
  'not-shown': 'It did not load on the page',
};

const PARTS: Wording<Difference['part']> = {
  text: 'Text',
  picture: 'A picture',
  table: 'The table',
  list: 'The list',
  code: 'Code',
  formula: 'A formula',
  form: 'The form',
  frame: 'A frame',
  block: 'A block',
};

const FAULTS: Wording<Difference['fault']> = {
  missing: 'is missing, in whole or in part',
  blank: 'is blank',
  short: 'is cut short',
  uncovered: 'shows, although the page hid it',
  font: 'is in another font',
  colour: 'has other colours',
  layout: 'is laid out differently',
};

const OUR_COMMENT = /<!--\s*Saved with Stillpage\s(.*?)-->/s;
const MISSING_FROM_PAGE_TOO = ' [missing from the page too]';
const MISSING_PART = /^(?<subject>.+?)(?: (?<url>[a-z][\w+.-]*:.*?))?: (?<reason>[A-Z][^(]*?)(?: \((?<detail>.*)\))?$/s;
const DIFFERENCE = /^(?<part>.+?) (?:under “(?<heading>.*)”|before the first heading) (?<fault>.+)$/s;

/** A problem of which only the weight is known. */
export const UNKNOWN_PROBLEM: Described = { subject: 'content', reason: 'not-in-file' };

/** `lost` are the sentences in the file's meta tags. Its comment has those again, and the lesser problems. */
export function releasedProblems(html: string, lost: string[]): Problem[] {
  const asInComment = new Set(lost.map((text) => text.replace(/[<>\n\r]/g, encodeURIComponent)));
  const lines = OUR_COMMENT.exec(html)?.[1]?.match(/(?<=^ (missing|differs): ).*/gm) ?? [];
  const lesser = lines.filter((line) => !asInComment.has(line));
  return [
    ...lost.map((text): Problem => ({ ...described(text), weight: 'lost' })),
    ...lesser.map((line): Problem => ({
      ...described(line.replace(MISSING_FROM_PAGE_TOO, '')),
      weight: line.endsWith(MISSING_FROM_PAGE_TOO) ? 'broken' : 'note',
    })),
  ];
}

function described(text: string): Described {
  return asDifference(text) ?? asMissingPart(text) ?? UNKNOWN_PROBLEM;
}

function codeOf<Code extends string>(wording: Wording<Code>, words: string | undefined): Code | undefined {
  return (Object.keys(wording) as Code[]).find((code) => wording[code] === words);
}

function asMissingPart(text: string): Described | undefined {
  const { url, detail, ...words } = MISSING_PART.exec(text)?.groups ?? {};
  const [subject, reason] = [codeOf(SUBJECTS, words.subject), codeOf(REASONS, words.reason)];
  return subject && reason && { subject, reason, ...(url && { url }), ...detailsIn(detail) };
}

/** What stands in brackets after a reason is an HTTP status or a selector. */
function detailsIn(detail: string | undefined): Pick<Problem, 'status' | 'selectors'> {
  if (!detail) return {};
  return /^\d+$/.test(detail) ? { status: Number(detail) } : { selectors: [detail] };
}

function asDifference(text: string): Described | undefined {
  const { heading, ...words } = DIFFERENCE.exec(text)?.groups ?? {};
  const [part, fault] = [codeOf(PARTS, words.part), codeOf(FAULTS, words.fault)];
  return (
    part && fault && { subject: 'content', reason: 'differs', difference: { part, fault, ...(heading && { heading }) } }
  );
}
