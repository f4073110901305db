import { type ComponentChildren, type ComponentType, Fragment, type JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { ShadowOf } from '../../marks/page-text.ts';
import { type MarkEdit, noteOf } from '../../model/marks/mark-edit.ts';
import { type Colour, type Highlight, keyOf, type Marks, type Quote } from '../../model/marks/marks.ts';
import { rejectionText } from '../failure-text.ts';
import { Trouble } from '../trouble.tsx';
import { FindField } from './find-field.tsx';
import { HighlightEntry, type ActiveEntry } from './highlight-entry.tsx';
import { t } from '../../platform/text.ts';
import { NoteField } from './note-field.tsx';
import { SelectionBar } from './selection-bar.tsx';
import { selectedQuote } from './selection.ts';
import { paintedAt, useAnchored } from './use-anchored.ts';
import { usePageText } from './use-page-text.ts';
import { reveal } from './use-painted.ts';

interface Props {
  /** The live page, or a copy in its frame. */
  page: Document;
  shadowOf?: ShadowOf;
  marks: Marks;
  /** The `savedAt` of a copy. */
  madeOn?: string;
  /** Whether to start by highlighting what is selected. */
  takesSelection?: boolean;
  onEdit: (edit: MarkEdit) => Promise<void>;
  /** Whether the panel shows. Highlights are painted and can be made either way. */
  isOpen: boolean;
  onToggle: (isOpen: boolean) => void;
  AroundPanel?: ComponentType<{ children: ComponentChildren }>;
  /** The panel's foot. */
  children?: ComponentChildren;
}

/** Highlights and notes on one document. */
export function Marker(props: Props): JSX.Element {
  const { page, shadowOf, marks, madeOn, takesSelection, onEdit, isOpen, onToggle, children } = props;
  const { AroundPanel = Fragment } = props;
  const text = usePageText(page, shadowOf);
  const painted = useAnchored(page, text, marks.highlights);
  const [active, setActive] = useState<ActiveEntry>();
  const [removed, setRemoved] = useState<Highlight>();
  const [failure, setFailure] = useState('');
  const lastColour = useRef<Colour>('yellow');
  const undo = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => undo.current?.focus(), [removed]);

  function edit(change: MarkEdit): void {
    setRemoved(undefined);
    onEdit(change).then(
      () => setFailure(''),
      (error: unknown) => {
        setFailure(t('marksNotKept', rejectionText(error)));
        onToggle(true);
      },
    );
  }

  function activate(highlight: Pick<Highlight, 'quote'>, focusesNote: boolean): void {
    setActive({ key: keyOf(highlight), focusesNote });
    if (focusesNote) onToggle(true);
  }

  function remove(highlight: Highlight): void {
    edit({ type: 'remove', quote: highlight.quote, from: highlight.note });
    setRemoved(highlight);
  }

  function restore(highlight: Highlight): void {
    edit({ type: 'add', highlight });
    activate(highlight, true);
  }

  const highlightOf = (passage: Pick<Highlight, 'quote'>): Highlight | undefined =>
    marks.highlights?.find((highlight) => keyOf(highlight) === keyOf(passage));
  /** The store refuses a removal if the note has words that this view did not show. */
  const spared = removed && highlightOf(removed);

  /** Without a colour, the user wants to write a note. A passage that is highlighted again keeps the one it has. */
  function add(quote: Quote | undefined, colour?: Colour): void {
    if (!quote) return;
    lastColour.current = colour ?? lastColour.current;
    const added = new Date().toISOString();
    page.getSelection()?.removeAllRanges();
    if (colour ?? !highlightOf({ quote }))
      edit({ type: 'add', highlight: { quote, colour: lastColour.current, note: '', added, madeOn } });
    activate({ quote }, !colour);
  }

  // oxlint-disable-next-line exhaustive-deps -- Only as it starts.
  useLayoutEffect(() => add(takesSelection ? selectedQuote(page, shadowOf) : undefined), []);

  useEffect(() => {
    function activateClicked({ clientX, clientY, target }: MouseEvent): void {
      const isOnPanel = (target as Element).localName.startsWith('stillpage-');
      const clicked = paintedAt(painted, clientX, clientY);
      if (!clicked || isOnPanel || page.getSelection()?.type === 'Range') return;
      setActive({ key: keyOf(clicked.highlight), focusesNote: false });
      onToggle(true);
    }
    page.addEventListener('click', activateClicked);
    return () => page.removeEventListener('click', activateClicked);
  }, [page, painted, onToggle]);

  return (
    <>
      <SelectionBar
        page={page}
        shadowRoots={text.shadowRoots}
        onChoose={(colour) => add(selectedQuote(page, shadowOf), colour)}
      />
      {isOpen && (
        <AroundPanel>
          <aside
            class="marks-panel"
            aria-label={t('marksTitle')}
            onKeyDown={({ key, isComposing }) => key === 'Escape' && !isComposing && onToggle(false)}
          >
            <header class="row">
              <h2 class="grow">{t('marksTitle')}</h2>
              <button class="link" onClick={() => onToggle(false)}>
                {t('marksClose')}
              </button>
            </header>
            {text.letters && <FindField page={page} text={text} onChoose={add} />}
            <div class="marks-list stack">
              <NoteField
                label={t('marksPageNote')}
                text={noteOf(marks)}
                onWrite={(words, from) =>
                  edit({ type: 'page-note', note: { text: words, added: new Date().toISOString(), madeOn }, from })
                }
              />
              {text.letters && painted.length === 0 && <p class="muted">{t('marksEmpty')}</p>}
              <ol class="plain-list stack">
                {painted.map(({ highlight, anchor, ranges }) => (
                  <HighlightEntry
                    key={keyOf(highlight)}
                    highlight={highlight}
                    anchor={anchor}
                    active={active?.key === keyOf(highlight) ? active : undefined}
                    onShow={() => reveal(ranges[0])}
                    onEdit={edit}
                    onRemove={() => remove(highlight)}
                  />
                ))}
              </ol>
            </div>
            {spared && spared.note !== removed.note && (
              <p class="notice warn" role="status">
                {t('marksSpared')}
              </p>
            )}
            {removed && !spared && (
              <p class="notice" role="status">
                {t('marksRemoved')}{' '}
                <button ref={undo} class="link" onClick={() => restore(removed)}>
                  {t('marksUndo')}
                </button>
              </p>
            )}
            <Trouble text={failure} />
            {children}
          </aside>
        </AroundPanel>
      )}
    </>
  );
}
