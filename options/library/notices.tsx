import type { JSX } from 'preact';
import { useCallback, useEffect, useState } from 'preact/hooks';
import { noteRefusal } from '../../src/platform/refusals.ts';
import { watchChanges } from '../../src/store/changes.ts';
import type { Edit } from '../../src/store/library/page-edits.ts';
import { canUndo, undoEdit } from '../../src/store/library/undo-edit.ts';
import { failureInWords, rejectionText } from '../../src/ui/failure-text.ts';
import { useFocus } from '../../src/ui/use-focus.ts';
import { useRefusal } from '../../src/ui/use-refusal.ts';
import { t } from '../../src/platform/text.ts';

export interface Notice {
  text: string;
  bad?: boolean;
  /** Stays until the next notice, and has no button. */
  isProgress?: boolean;
  undo?: Undo;
  /** Something else that the user may want done now. */
  offer?: { label: string; run: () => Promise<unknown> };
}

export interface Undo {
  /** Whether it would still restore everything. */
  isPossible: () => Promise<boolean>;
  /** Gives whether it was. */
  run: () => Promise<boolean>;
}

export function undoOf(edit: Edit): Undo {
  return { isPossible: () => canUndo(edit), run: () => undoEdit(edit) };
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
  const latest = useLatestValid(notices);
  const refusal = useRefusal('library');
  const onError = (error: unknown): void => add({ text: rejectionText(error), bad: true });
  const onUndone = (isRestored: boolean): void => {
    if (latest) remove(latest);
    if (!isRestored) add({ text: t('libraryTooLateToUndo'), bad: true });
  };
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
        <NoticeView key={latest.key} notice={latest} onUndone={onUndone} onDismiss={clear} onError={onError} />
      )}
    </div>
  );
}

/** Passes over those that could not restore everything now. Undoing a later one may make an earlier one valid again. */
function useLatestValid(notices: NoticeBoard['notices']): NoticeBoard['notices'][number] | undefined {
  const [invalid, setInvalid] = useState<Notice[]>([]);
  useEffect(() => {
    const check = async (): Promise<void> => {
      const passed = [];
      for (const notice of notices.toReversed()) {
        if (!notice.undo || (await notice.undo.isPossible())) break;
        passed.push(notice);
      }
      setInvalid(passed);
    };
    const recheck = (): void => void check().catch(console.error);
    recheck();
    return watchChanges('pages', recheck);
  }, [notices]);
  return notices.findLast((notice) => !invalid.includes(notice));
}

interface ViewProps {
  notice: Notice;
  onUndone?: (isRestored: boolean) => void;
  onDismiss: () => void;
  onError: (error: unknown) => void;
}

function NoticeView({ notice, onUndone, onDismiss, onError }: ViewProps): JSX.Element {
  const { text, bad, undo, offer, isProgress } = notice;
  const [isOfferTaken, setOfferTaken] = useState(false);
  // Undo takes the focus, because the button that had it was removed with the deleted page.
  const undoButton = useFocus();
  return (
    <div class={`notice row ${bad ? 'bad' : ''}`}>
      <p class={`grow ${bad ? '' : 'one-line'}`}>{text}</p>
      {offer && !isOfferTaken && (
        <button onClick={() => void offer.run().then(() => setOfferTaken(true), onError)}>{offer.label}</button>
      )}
      {undo && (
        <button class="primary" ref={undoButton} onClick={() => void undo.run().then(onUndone, onError)}>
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
