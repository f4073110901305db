import { collapseSpace } from '../../extract/text.ts';
import type { ComparedPassage } from '../../model/automatic/comparison.ts';
import { type Edit, type Stretch, withPlainDigits } from './edits.ts';

const WHOLE_NUMBER = /^(\d+|\d{1,3}([.,٬]\d{3})+)$/;
const CURRENCY = new RegExp(String.raw`\p{Sc}|[円元원]|руб|\b(${Intl.supportedValuesOf('currency').join('|')})\b`, 'u');

/** Whether an edit only raises a whole number that is no sum of money, as a counter does. */
export function countsUp({ removed, added, neighbours }: Edit): boolean {
  if (removed.length !== 1 || added.length !== 1 || CURRENCY.test(neighbours)) return false;
  const [from, to] = [...removed, ...added].map(({ text }) => {
    const digits = withPlainDigits(text);
    return WHOLE_NUMBER.test(digits) ? Number(digits.replace(/\D/g, '')) : NaN;
  });
  return Number(from) < Number(to);
}

/** The numbers that the page's own markup calls a count of views, likes or comments. */
export function markedCountsIn({ text, figures }: ComparedPassage): Stretch[] {
  return figures.flatMap((figure) => {
    const count = figure.localName === 'time' ? '' : collapseSpace(figure.textContent);
    const start = text.indexOf(count);
    // Where the same digits stand twice, it is not known which are the count.
    return count && start >= 0 && start === text.lastIndexOf(count) ? { start, end: start + count.length } : [];
  });
}
