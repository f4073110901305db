import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type MarkEdit, withEdit } from '../../src/model/marks/mark-edit.ts';
import type { Marks } from '../../src/model/marks/marks.ts';
import { marksChannel } from '../../src/platform/marks-channel.ts';
import { interfaceLanguage, t } from '../../src/platform/text.ts';
import { rejectionText } from '../../src/ui/failure-text.ts';
import { Marker } from '../../src/ui/marks/marker.tsx';
import { anyShadowRoot } from '../capture/elements/shadow-root.ts';

export interface Opening {
  marks: Marks;
  /** Whether to highlight at once what is selected. */
  takesSelection: boolean;
  /** Given for a page that is not kept in the library. It gets the marks after each edit. */
  onUnkept?: (marks: Marks) => void;
}

export function Highlighter({
  marks: given,
  takesSelection,
  onUnkept,
  onClose,
}: Opening & { onClose: () => void }): JSX.Element {
  const [marks, setMarks] = useState(given);
  const [saving, setSaving] = useState({ tone: '', text: '' });
  const layer = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    layer.current?.showPopover();
    // A field that takes the focus would end the page's selection.
    if (getSelection()?.type !== 'Range') layer.current?.querySelector('input')?.focus({ preventScroll: true });
  }, []);

  async function edit(change: MarkEdit): Promise<void> {
    const changed = withEdit(marks, change);
    setMarks(changed);
    setSaving({ tone: '', text: '' });
    if (onUnkept) onUnkept(changed);
    else await marksChannel.call('edit', change);
  }

  function save(): void {
    setSaving({ tone: 'muted', text: t('marksSaving') });
    marksChannel.call('save').then(
      (isWhole) =>
        setSaving({ tone: isWhole ? 'good' : 'warn', text: t(isWhole ? 'marksSaved' : 'marksSavedIncomplete') }),
      (error: unknown) => setSaving({ tone: 'bad', text: rejectionText(error) }),
    );
  }

  return (
    <div ref={layer} class="layer" popover="manual" {...interfaceLanguage()}>
      <Marker
        page={document}
        shadowOf={anyShadowRoot}
        marks={marks}
        takesSelection={takesSelection}
        onEdit={edit}
        isOpen
        onToggle={(isOpen) => !isOpen && onClose()}
      >
        {onUnkept && <p class="small muted">{t('marksOnlyInFile')}</p>}
        <footer class="row">
          <button class="primary" onClick={save}>
            {t('marksSave')}
          </button>
          <p class={`grow small ${saving.tone}`} role="status">
            {saving.text}
          </p>
        </footer>
      </Marker>
    </div>
  );
}
