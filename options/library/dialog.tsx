import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { t } from '../../src/platform/text.ts';
import { Trouble, useTrouble } from '../../src/ui/trouble.tsx';
import { useScreen } from './screen.ts';

interface Props {
  title: string;
  /** The label of the button that submits. */
  confirm: string;
  isDangerous?: boolean;
  /** The dialog closes once this is done. If it rejects, the dialog says why and keeps what was typed. */
  onConfirm: () => unknown;
  children?: ComponentChildren;
}

/** A question for `showDialog`. */
export function Dialog({ title, confirm, isDangerous, onConfirm, children }: Props): JSX.Element {
  const { showDialog } = useScreen();
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const [isBusy, setBusy] = useState(false);
  const { trouble, fail } = useTrouble();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = (): void => {
    // Closing gives the focus back, which removing alone would not.
    dialog.current?.close();
    showDialog(undefined);
  };
  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    setBusy(true);
    try {
      await onConfirm();
      if (dialog.current) close();
    } catch (error) {
      fail(error);
      setBusy(false);
    }
  };
  return (
    <dialog ref={dialog} class="library-dialog" aria-labelledby={titleId} onCancel={close}>
      <form class="stack" onSubmit={(event) => void submit(event)}>
        <h2 id={titleId}>{title}</h2>
        {children}
        <Trouble text={trouble} />
        <div class="row dialog-buttons">
          <button type="button" onClick={close}>
            {t('libraryCancel')}
          </button>
          <button class={`primary ${isDangerous ? 'dangerous' : ''}`} disabled={isBusy}>
            {confirm}
          </button>
        </div>
      </form>
    </dialog>
  );
}
