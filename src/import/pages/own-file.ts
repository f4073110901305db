/** What one of our own files says about itself, beyond its address and time. */
import { differenceText, problemText, reasonText, subjectText } from '../../archive/problem-text.ts';
import { MISSING_FROM_PAGE_TOO } from '../../archive/provenance.ts';
import { SAVE_MODES, type SaveMode } from '../../model/rules/plan.ts';
import { DifferenceSchema, type Problem, ProblemSchema } from '../../model/archive/problem.ts';

type Described = Omit<Problem, 'weight'>;

const OUR_COMMENT = /<!--\s*Saved with Stillpage\s(.*?)-->/s;
/** Files of the first release do not name their mode. */
const READING_COPY = 'body > article:first-child > header:first-child > h1:first-child ~ p.credits';
/** Stands for the heading in a message, to find the words before and after it. */
const HEADING = '\0';

/** Nothing for a file of another program. */
export function readOwnFile(html: string, page: Document): { mode: SaveMode; problems: Problem[] } | undefined {
  const contents = (selector: string): string[] =>
    Array.from(page.querySelectorAll<HTMLMetaElement>(selector), ({ content }) => content);
  if (contents('meta[name="stillpage:saved"]').length === 0) return undefined;
  const [named = page.querySelector(READING_COPY) ? 'article' : 'page'] = contents('meta[name="stillpage:mode"]');
  const lost = new Set(contents('meta[name="stillpage:missing"], meta[name="stillpage:differs"]'));
  // The comment lists the lesser problems too.
  const lines = OUR_COMMENT.exec(html)?.[1]?.match(/(?<=^ (missing|differs): ).*/gm) ?? [];
  const lesser = lines.filter((line) => !lost.has(line.replace(/%3C|%3E/g, decodeURIComponent)) && !lost.has(line));
  const problems = [
    ...Array.from(lost, (text): Problem => ({ ...described(text), weight: 'lost' })),
    ...lesser.map((line): Problem => ({
      ...described(line.replace(MISSING_FROM_PAGE_TOO, '')),
      weight: line.endsWith(MISSING_FROM_PAGE_TOO) ? 'broken' : 'note',
    })),
  ];
  return { mode: SAVE_MODES.find((mode) => mode === named) ?? 'page', problems };
}

/** The inverse of `problemText`: our files hold their problems only as English sentences. */
function described(text: string): Described {
  return asMissingPart(text) ?? asDifference(text) ?? { subject: 'content', reason: 'not-in-file' };
}

function asMissingPart(text: string): Described | undefined {
  const { subject: subjects, reason: reasons } = ProblemSchema.entries;
  const subject = subjects.options.find((one) => text.startsWith(subjectText({ subject: one })));
  if (!subject) return undefined;
  for (const reason of reasons.options) {
    const [start = '', end] = text.split(`: ${reasonText({ reason })}`);
    const url = start.slice(subjectText({ subject }).length + 1);
    const detail = end?.slice(' ('.length, -')'.length);
    const problem = { subject, reason, ...(url && { url }), ...detailsIn(detail) };
    if (problemText({ ...problem, weight: 'lost' }) === text) return problem;
  }
  return undefined;
}

/** What stands in brackets after a reason is an HTTP status or a selector. */
function detailsIn(detail: string | undefined): Pick<Problem, 'status' | 'selectors'> {
  if (!detail) return {};
  return /^\d+$/.test(detail) ? { status: Number(detail) } : { selectors: [detail] };
}

function asDifference(text: string): Described | undefined {
  const { part: parts, fault: faults } = DifferenceSchema.entries;
  for (const part of parts.options)
    for (const fault of faults.options) {
      const [before = '', after = ''] = differenceText({ part, fault, heading: HEADING }).split(HEADING);
      const candidates = [
        { part, fault },
        { part, fault, heading: text.slice(before.length, -after.length) },
      ];
      const difference = candidates.find((candidate) => differenceText(candidate) === text);
      if (difference) return { subject: 'content', reason: 'differs', difference };
    }
  return undefined;
}
