import { ChevronDown, ChevronUp, Search, X } from 'lucide';
import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { needlesOf, parseQuery } from '../../../src/store/search/query.ts';
import { Icon } from '../../../src/ui/icon.tsx';
import { findInCopy } from './find-in-copy.ts';
import { isFolded, openFolds } from './open-folds.ts';
import { t } from '../../../src/platform/text.ts';

const COLOURS = `::highlight(found) { background: #fbe29b; color: black }
::highlight(found-here) { background: #ff9d3c; color: black }`;

/** Marks a search's matches in the copy, without changing its markup, and goes from one to the next. */
export function FindBar({ copy, query }: { copy: Document; query: string }): JSX.Element {
  const ranges = useMemo(() => findInCopy(copy, needlesOf(parseQuery(query))), [copy, query]);
  const [place, setPlace] = useState(() => firstInContent(ranges));
  useEffect(() => {
    addColours(ranges);
    return paint('found', ranges);
  }, [ranges]);
  useEffect(() => {
    const range = ranges[place];
    if (!range) return undefined;
    const closeFolds = openFolds(range);
    bringIntoView(range);
    const unpaint = paint('found-here', [range]);
    return () => {
      unpaint();
      closeFolds();
    };
  }, [ranges, place]);
  const step = (by: number): void => setPlace((place + by + ranges.length) % ranges.length);
  return (
    <div class="find-bar" role="group" aria-label={t('libraryMatches')}>
      <Icon shape={Search} />
      <bdi class="one-line">{query}</bdi>
      <span class="muted" role="status">
        {ranges.length > 0 ? t('libraryMatchOf', place + 1, ranges.length) : t('libraryNoMatchShown')}
      </span>
      <button class="quiet" title={t('libraryPreviousMatch')} disabled={ranges.length === 0} onClick={() => step(-1)}>
        <Icon shape={ChevronUp} />
      </button>
      <button class="quiet" title={t('libraryNextMatch')} disabled={ranges.length === 0} onClick={() => step(1)}>
        <Icon shape={ChevronDown} />
      </button>
      <button
        class="quiet"
        title={t('libraryHideMatches')}
        onClick={() => location.replace(location.hash.replace(/\?.*/, ''))}
      >
        <Icon shape={X} />
      </button>
    </div>
  );
}

/** A page's menus come before its text, and often have the same words. A match that shows needs nothing opened. */
function firstInContent(ranges: Range[]): number {
  const isInContent = ({ startContainer }: Range): boolean =>
    !startContainer.parentElement?.closest('nav, aside, [role=navigation]');
  const shown = ranges.findIndex((range) => isInContent(range) && !isFolded(range));
  return shown >= 0 ? shown : Math.max(ranges.findIndex(isInContent), 0);
}

function bringIntoView(range: Range): void {
  const element = range.startContainer.parentElement;
  if (!element) return;
  element.scrollIntoView({ block: 'center', behavior: 'instant' });
  // An element may be taller than the window.
  const view = element.ownerDocument.defaultView;
  view?.scrollBy({ top: range.getBoundingClientRect().top - view.innerHeight / 2, behavior: 'instant' });
}

type View = Window & typeof globalThis;

const viewOf = (node: Node): View => node.ownerDocument?.defaultView as View;

/** Each frame and each shadow root with a match needs the sheet for itself. */
function addColours(ranges: Range[]): void {
  const views = new Map(ranges.map(({ startContainer }) => [startContainer.getRootNode(), viewOf(startContainer)]));
  for (const [root, view] of views) {
    const sheet = new view.CSSStyleSheet();
    sheet.replaceSync(COLOURS);
    (root as Document | ShadowRoot).adoptedStyleSheets.push(sheet);
  }
}

/** Registers the ranges as a highlight in each of their frames. Returns the function that removes them. */
function paint(name: string, ranges: Range[]): () => void {
  const byView = Map.groupBy(ranges, ({ startContainer }) => viewOf(startContainer));
  for (const [view, own] of byView) {
    const highlight = new view.Highlight();
    for (const range of own) highlight.add(range);
    view.CSS.highlights.set(name, highlight);
  }
  return () => byView.forEach((_, view) => view.CSS.highlights.delete(name));
}
