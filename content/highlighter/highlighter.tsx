import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Exchange } from '../../src/model/marks/marks-view.ts';
import type { Marks } from '../../src/model/marks/marks.ts';
import { marksChannel, panelChannel } from '../../src/platform/marks-channel.ts';
import { interfaceLanguage, t } from '../../src/platform/text.ts';
import { rejectionText } from '../../src/ui/failure-text.ts';
import { Marker } from '../../src/ui/marks/marker.tsx';
import { useMarksView } from '../../src/ui/marks/use-marks-view.ts';
import { anyShadowRoot } from '../capture/elements/shadow-root.ts';
import { PanelFrame } from './panel-frame.tsx';

export interface Opening {
  /** The address for which the worker opened the panel. */
  url: string;
  marks: Marks;
  exchange: Exchange;
  /** Whether the marks go into the library. */
  isKept: boolean;
  /** Whether to highlight at once what is selected. */
  takesSelection: boolean;
}

const showLayer = (layer: HTMLElement | null): void => layer?.showPopover();

export function Highlighter(props: Opening & { onClose: () => void }): JSX.Element {
  const { url, marks, exchange, isKept, takesSelection, onClose } = props;
  const view = useMarksView(marks, exchange);
  const [saving, setSaving] = useState({ tone: '', text: '' });
  useLayoutEffect(() => {
    const sync = (): void => void view.sync().catch(console.error);
    // The worker tells of other views' edits. An import or a restore shows when the user comes back from it.
    const stopServing = panelChannel.serve({ sync });
    const listening = new AbortController();
    document.addEventListener('visibilitychange', sync, { signal: listening.signal });
    addEventListener('focus', sync, { signal: listening.signal });
    return () => {
      stopServing();
      listening.abort();
    };
  }, [view]);

  function save(): void {
    setSaving({ tone: 'muted', text: t('marksSaving') });
    view
      .sync()
      // The panel has said so if an edit was not kept, and the page can be saved all the same.
      .catch(() => undefined)
      .then(() => marksChannel.call('save', { url }))
      .then(
        (isWhole) =>
          setSaving({ tone: isWhole ? 'good' : 'warn', text: t(isWhole ? 'marksSaved' : 'marksSavedIncomplete') }),
        (error: unknown) => setSaving({ tone: 'bad', text: rejectionText(error) }),
      );
  }

  return (
    <div ref={showLayer} class="layer" popover="manual" {...interfaceLanguage()}>
      <Marker
        page={document}
        shadowOf={anyShadowRoot}
        marks={view.marks}
        takesSelection={takesSelection}
        onEdit={(edit) => {
          setSaving({ tone: '', text: '' });
          return view.edit(edit);
        }}
        isOpen
        onToggle={(isOpen) => !isOpen && onClose()}
        AroundPanel={PanelFrame}
      >
        {!isKept && <p class="small muted">{t('marksOnlyInFile')}</p>}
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
