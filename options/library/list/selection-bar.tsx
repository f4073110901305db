import { X } from 'lucide';
import type { JSX } from 'preact';
import type { Page } from '../../../src/model/library/library-page.ts';
import { Icon } from '../../../src/ui/icon.tsx';
import { useKeyDown } from '../../../src/ui/use-key-down.ts';
import { ActionBar } from '../actions/action-menu.tsx';
import { count, t } from '../../../src/platform/text.ts';
import type { Pages } from '../screen.ts';

interface Props {
  pages: Page[];
  /** Absent once every result is selected. */
  onSelectAll?: () => void;
  onClear: () => void;
}

export function SelectionBar({ pages, onSelectAll, onClear }: Props): JSX.Element {
  useKeyDown(({ key }) => {
    if (key === 'Escape' && !document.querySelector(':modal, :popover-open')) onClear();
  });
  return (
    <div class="selection-bar" role="group" aria-label={t('librarySelection')}>
      <button class="quiet" title={t('libraryClearSelection')} onClick={onClear}>
        <Icon shape={X} />
      </button>
      <b role="status">{count('librarySelected', pages.length)}</b>
      {onSelectAll && (
        <button class="quiet select-all" onClick={onSelectAll}>
          {t('librarySelectAll')}
        </button>
      )}
      <ActionBar pages={pages as Pages} />
    </div>
  );
}
