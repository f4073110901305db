import type { JSX } from 'preact';
import { useCallback, useState } from 'preact/hooks';
import { noteRefusal } from '../../src/platform/refusals.ts';
import { failureInWords, rejectionText } from '../../src/ui/failure-text.ts';
import { useFocus } from '../../src/ui/use-focus.ts';
import { useRefusal } from '../../src/ui/use-refusal.ts';
import { t } from '../../src/platform/text.ts';

export interface Notice {
  text: string;
  bad?: boolean;
  /** Stays until the next notice, and has no button. */
  isProgress?: boolean;
  undo?: () => Promise<unknown>;
}

export type Notify = (notice: Notice) => void;

interface NoticeBoard {
  notices: (Notice & { key: string })[];
  add: Notify;
  remove: Notify;
  clear: () => void;
}

/** Only the latest notice shows. Those that can be undone wait under it, so each Undo goes one step further back. */
export function useNotices(): NoticeBoard {
  const [notices, setNotices] = useState<NoticeBoard['notices']>([]);
  const add = useCallback<Notify>((notice) => {
    const keyed = { ...notice, key: crypto.randomUUID() };
    setNotices((earlier) => [...earlier.filter(({ undo }) => undo), keyed]);
  }, []);
  const remove: Notify = (notice) => setNotices((all) => all.filter((other) => other !== notice));
  return { notices, add, remove, clear: () => setNotices([]) };
}

export function Notices({ notices, add, remove, clear }: NoticeBoard): JSX.Element {
  const latest = notices.at(-1);
  const refusal = useRefusal('library');
  const onError = (error: unknown): void => add({ text: rejectionText(error), bad: true });
  return (
    <div class="stack notices" aria-live="polite">
      {refusal && (
        <NoticeView
          notice={{ text: `${refusal.url}: ${t('libraryUnrecorded', failureInWords(refusal))}`, bad: true }}
          onDismiss={() => void noteRefusal('library', undefined)}
          onError={onError}
        />
      )}
      {latest && (
        <NoticeView
          key={latest.key}
          notice={latest}
          onUndone={() => remove(latest)}
          onDismiss={clear}
          onError={onError}
        />
      )}
    </div>
  );
}

interface ViewProps {
  notice: Notice;
  onUndone?: () => void;
  onDismiss: () => void;
  onError: (error: unknown) => void;
}

function NoticeView({ notice: { text, bad, undo, isProgress }, onUndone, onDismiss, onError }: ViewProps): JSX.Element {
  // Undo takes the focus, because the button that had it was removed with the deleted page.
  const undoButton = useFocus();
  return (
    <div class={`notice row ${bad ? 'bad' : ''}`}>
      <p class={`grow ${bad ? '' : 'one-line'}`}>{text}</p>
      {undo && (
        <button class="primary" ref={undoButton} onClick={() => void undo().then(onUndone, onError)}>
          {t('libraryUndo')}
        </button>
      )}
      {!isProgress && (
        <button class="link" onClick={onDismiss}>
          {t('libraryDismiss')}
        </button>
      )}
    </div>
  );
}
