import type { JSX, RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { spliceBetween } from '../../model/marks/merge-text.ts';

interface Props {
  label: string;
  text: string;
  /** `from` is the text that was typed into. */
  onWrite: (text: string, from: string) => void;
  fieldRef?: RefObject<HTMLTextAreaElement | null>;
}

/** Stores every keystroke. A change from elsewhere is spliced in, so that the caret stays where it is. */
export function NoteField({ label, text, onWrite, fieldRef }: Props): JSX.Element {
  const ownRef = useRef<HTMLTextAreaElement>(null);
  const field = fieldRef ?? ownRef;
  const shown = useRef('');
  const isComposing = useRef(false);

  function show(): void {
    const element = field.current;
    // Any change would end the word that an input method is putting together.
    if (!element || isComposing.current) return;
    shown.current = text;
    // A page's note of white space alone is not stored, and may be the start of one.
    if (text === '' && element.value.trim() === '') return;
    const { start, end, text: inserted } = spliceBetween(element.value, text.replace(/\r\n?/g, '\n'));
    if (inserted || end > start) element.setRangeText(inserted, start, end);
    if (!element.matches(':focus')) element.selectionStart = element.value.length;
  }
  useLayoutEffect(() => {
    show();
    // Preact would listen for these with capitals, since elements have no properties for them.
    const listening = new AbortController();
    const compose = ({ type }: Event): void => {
      isComposing.current = type === 'compositionstart';
      // Firefox tells of the finished word only afterwards.
      if (field.current?.value === shown.current) show();
    };
    for (const type of ['compositionstart', 'compositionend'])
      field.current?.addEventListener(type, compose, { signal: listening.signal });
    return () => listening.abort();
  });

  return (
    <textarea
      ref={field}
      class="marks-note"
      dir="auto"
      rows={1}
      aria-label={label}
      placeholder={label}
      onInput={({ currentTarget: { value } }) => {
        const from = shown.current;
        shown.current = value;
        onWrite(value, from);
      }}
    />
  );
}
