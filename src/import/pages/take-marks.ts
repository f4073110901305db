/**
 * The way back from `withMarks`. Each entry of a file's notes box is one mark. What its attributes do not say is read
 * from what the file shows: the second release wrote none of them.
 */
import * as v from 'valibot';
import { quoteOf } from '../../marks/anchor.ts';
import { TINTS } from '../../marks/colours.ts';
import { lettersOf, type PageText, readPageText, type Span } from '../../marks/page-text.ts';
import { type Colour, COLOURS, type Highlight, type Marks, type Note, type Quote } from '../../model/marks/marks.ts';
import { TimeSchema } from '../../model/time.ts';
import { elementsUnder } from './elements-under.ts';

/** Leaves the page as it was before it was marked. A mark without a time of its own gets `savedAt`. */
export function takeMarks(page: Document, savedAt: string): Marks | undefined {
  const box = page.querySelector<HTMLTemplateElement>('body > stillpage-notes:last-of-type > template');
  if (!box) return undefined;
  const elements = elementsUnder(page);
  const ours = (selector: string): Element[] => elements.filter((element) => element.matches(selector));
  const tinted = ours('stillpage-text mark');
  for (const note of ours('stillpage-note')) note.remove();
  // A page's text is read without what is in our own elements.
  for (const wrapper of ours('stillpage-text')) unwrap(wrapper);
  const text = readPageText(page);
  const marks: Required<Marks> = { notes: [], highlights: [] };
  for (const entry of box.content.querySelectorAll<HTMLElement>('details > p')) {
    const times = timesOf(entry, savedAt);
    if (entry.querySelector('a, q')) marks.highlights.push({ ...highlightOf(entry, text), ...times });
    else marks.notes.push({ text: linesIn(entry), ...times });
  }
  box.parentElement?.remove();
  for (const mark of tinted) unwrap(mark);
  return marks;
}

const unwrap = (element: Element): void => element.replaceWith(...element.childNodes);

function timesOf({ dataset: { added, madeOn } }: HTMLElement, savedAt: string): Omit<Note, 'text'> {
  return { added: v.is(TimeSchema, added) ? added : savedAt, ...(v.is(TimeSchema, madeOn) && { madeOn }) };
}

function linesIn(element: Element | null): string {
  return Array.from(element?.childNodes ?? [], (node) => (node.nodeName === 'BR' ? '\n' : node.textContent)).join('');
}

function highlightOf(entry: HTMLElement, text: PageText): Pick<Highlight, 'quote' | 'colour' | 'note'> {
  const isItsColour = (colour: Colour): boolean =>
    entry.dataset.colour
      ? entry.dataset.colour === colour
      : entry.getAttribute('style') === `border-color:${TINTS[colour]}`;
  const colour = COLOURS.find(isItsColour) ?? 'yellow';
  const shown = shownQuote(entry, colour, text);
  const { exact = shown.exact, prefix = shown.prefix, suffix = shown.suffix } = entry.dataset;
  return { quote: { exact, prefix, suffix }, colour, note: linesIn(entry.querySelector('i')) };
}

/** The box shortens a long passage that the page has unaltered. */
function shownQuote(entry: HTMLElement, colour: Colour, text: PageText): Quote {
  const listed = entry.querySelector('a, q')?.textContent ?? '';
  const marked = markedSpan(text, entry.querySelector('a')?.getAttribute('href')?.slice(1), colour);
  if (!marked) return { exact: listed, prefix: '', suffix: '' };
  const isAltered = entry.querySelector('small') !== null;
  if (isAltered) return { ...quoteOf(text, marked), exact: listed };
  const letters = lettersOf(listed);
  const isWhole = text.letters.startsWith(letters, marked.start);
  return quoteOf(text, isWhole ? { start: marked.start, end: marked.start + letters.length } : marked);
}

/** Only a highlight's first `mark` has an id. It goes on for as long as marks of its colour follow that have none. */
function markedSpan({ pieces }: PageText, id: string | undefined, colour: Colour): Span | undefined {
  const isIn = (node: Text, selector: string): boolean => Boolean(node.parentElement?.closest(`mark${selector}`));
  const first = id ? pieces.findIndex(({ node }) => isIn(node, `#${CSS.escape(id)}`)) : -1;
  if (first < 0) return undefined;
  const next = pieces.findIndex(({ node }, place) => place > first && !isIn(node, `[data-colour=${colour}]:not([id])`));
  return { start: pieces[first]?.start ?? 0, end: pieces.at(next < 0 ? -1 : next - 1)?.end ?? 0 };
}
