import type { JSX } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import type { Anchored } from '../../marks/anchor.ts';
import { TINTS } from '../../marks/colours.ts';
import type { MarkEdit } from '../../model/marks/mark-edit.ts';
import { COLOURS } from '../../model/marks/marks.ts';
import { t } from '../../platform/text.ts';
import { NoteField } from './note-field.tsx';

/** The entry that was last made or clicked. Each new object scrolls it into view again. */
export interface ActiveEntry {
  key: string;
  focusesNote: boolean;
}

interface Props extends Anchored {
  active?: ActiveEntry;
  onShow: () => void;
  onEdit: (edit: MarkEdit) => void;
  onRemove: () => void;
}

export function HighlightEntry({ highlight, anchor, active, onShow, onEdit, onRemove }: Props): JSX.Element {
  const entry = useRef<HTMLLIElement>(null);
  const note = useRef<HTMLTextAreaElement>(null);
  const group = useId();
  useLayoutEffect(() => {
    if (active) entry.current?.scrollIntoView({ block: 'nearest' });
    if (active?.focusesNote) note.current?.focus({ preventScroll: true });
  }, [active]);

  const words = <span dir="auto">{highlight.quote.exact}</span>;
  return (
    <li ref={entry} class="marks-entry" aria-current={active && 'true'} style={{ '--tint': TINTS[highlight.colour] }}>
      {anchor ? (
        <button class="marks-quote" onClick={onShow}>
          {words}
        </button>
      ) : (
        <p class="marks-quote">{words}</p>
      )}
      {(!anchor || anchor.isAltered) && <p class="small warn">{t(anchor ? 'copyAltered' : 'copyGone')}</p>}
      <NoteField
        label={t('marksNote')}
        text={highlight.note}
        fieldRef={note}
        onWrite={(text, from) => onEdit({ type: 'highlight-note', highlight: { ...highlight, note: text }, from })}
      />
      <div class="row">
        <div class="row grow" role="radiogroup" aria-label={t('marksColour')}>
          {COLOURS.map((colour) => (
            <input
              key={colour}
              type="radio"
              class="swatch"
              name={group}
              style={{ '--tint': TINTS[colour] }}
              aria-label={t(`marksColour_${colour}`)}
              checked={colour === highlight.colour}
              onChange={() => onEdit({ type: 'colour', quote: highlight.quote, colour })}
            />
          ))}
        </div>
        <button class="link small" onClick={onRemove}>
          {t('marksRemove')}
        </button>
      </div>
    </li>
  );
}
