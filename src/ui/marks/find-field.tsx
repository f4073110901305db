import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { showsTextNow } from '../../archive/unseen/shows-text.ts';
import { quoteOf } from '../../marks/anchor.ts';
import { findPassages } from '../../marks/find-passages.ts';
import { type PageText, rangesOf, shownPartOf } from '../../marks/page-text.ts';
import type { Quote } from '../../model/marks/marks.ts';
import { t } from '../../platform/text.ts';
import { type Paint, reveal, usePainted } from './use-painted.ts';

const ARROW_STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

interface Props {
  page: Document;
  text: PageText;
  onChoose: (quote: Quote) => void;
}

/** Chooses a passage by typing it, since a keyboard cannot start a selection in a page. */
export function FindField({ page, text: whole, onChoose }: Props): JSX.Element {
  const [query, setQuery] = useState('');
  const [place, setPlace] = useState(0);
  const isTyped = query !== '';
  // A quote goes into files, so it takes only what shows.
  const text = useMemo(() => (isTyped ? shownPartOf(whole, showsTextNow()) : whole), [whole, isTyped]);
  const matches = useMemo(() => findPassages(text, query), [text, query]);
  const match = matches[place];
  const ranges = useMemo(() => (match ? rangesOf(text, match) : []), [text, match]);
  const paint = useMemo<Paint>(() => [['chosen', ranges]], [ranges]);
  usePainted(page, paint);
  // oxlint-disable-next-line exhaustive-deps -- A page that changes by itself must not scroll the reader back.
  useEffect(() => reveal(ranges[0]), [query, place]);

  function type(typed: string): void {
    setQuery(typed);
    setPlace(0);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = ARROW_STEPS[event.key];
    if (!match || event.isComposing || (!step && event.key !== 'Enter')) return;
    event.preventDefault();
    if (step) return setPlace((place + step + matches.length) % matches.length);
    onChoose(quoteOf(text, match));
    type('');
  }

  return (
    <div class="marks-find">
      <input
        type="search"
        dir="auto"
        aria-label={t('marksFind')}
        aria-describedby="marks-find-hint"
        placeholder={t('marksFind')}
        value={query}
        onInput={({ currentTarget }) => type(currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <p class="small muted" id="marks-find-hint" hidden={!query}>
        <strong role="status">
          {query && (match ? t('marksFound', place + 1, matches.length) : t('marksNotFound'))}
        </strong>{' '}
        {(match || !query) && t('marksFindHint')}
      </p>
    </div>
  );
}
