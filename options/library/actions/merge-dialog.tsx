import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { readableAddress, titleOf } from '../../../src/model/library/page-facts.ts';
import { t } from '../../../src/platform/text.ts';
import { mergePages } from '../../../src/store/library/merge-pages.ts';
import { Dialog } from '../dialog.tsx';
import { undoOf } from '../notices.tsx';
import { type Pages, useScreen } from '../screen.ts';
import { idsOf } from './page-tasks.ts';

/** The dialog lists each of them. */
export const MOST_MERGED = 100;

export function MergeDialog({ pages }: { pages: Pages }): JSX.Element {
  const { notify } = useScreen();
  const [kept, setKept] = useState(pages[0]);
  const merge = async (): Promise<void> => {
    const edit = await mergePages(idsOf([kept, ...pages.filter((page) => page !== kept)]));
    notify({ text: t('libraryMerged', titleOf(edit.after[0] ?? kept)), undo: undoOf(edit) });
  };
  return (
    <Dialog title={t('libraryMergePages')} confirm={t('libraryMerge')} onConfirm={merge}>
      <p class="muted">{t('libraryMergeHint')}</p>
      <div class="stack merge-choices" role="radiogroup" aria-label={t('libraryMergePages')}>
        {pages.map((page) => (
          <label key={page.id} class="row">
            <input type="radio" name="kept" checked={page === kept} onChange={() => setKept(page)} />
            <span class="grow">
              <bdi class="one-line">{titleOf(page)}</bdi>
              <bdi class="one-line muted small" dir="ltr">
                {readableAddress(page.url)}
              </bdi>
            </span>
          </label>
        ))}
      </div>
    </Dialog>
  );
}
