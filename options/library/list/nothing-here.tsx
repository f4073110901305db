import { LibraryBig, SearchX } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { rebuildIndex } from '../../../src/store/search/index-upkeep.ts';
import { Icon } from '../../../src/ui/icon.tsx';
import { type FilterProps, NO_FILTERS } from './catalogue.ts';
import { t } from '../../../src/platform/text.ts';
import { reportFailure, useScreen } from '../screen.ts';

/** Stands in for a list without pages, and says why. */
export function NothingHere({ filters, onFilter }: FilterProps): JSX.Element {
  const { shelf, query, from, to } = filters;
  if (!query && !from && !to) {
    return (
      <div class="empty nothing-here">
        <Icon shape={LibraryBig} size={40} />
        <p>{t(shelf.kind === 'all' ? 'libraryEmpty' : 'libraryShelfEmpty')}</p>
      </div>
    );
  }
  const isNarrowed = shelf.kind !== 'all' || from || to;
  return (
    <div class="empty nothing-here">
      <Icon shape={SearchX} size={40} />
      <p>{t('libraryNothingFound')}</p>
      {query && isNarrowed && (
        <button onClick={() => onFilter({ ...NO_FILTERS, query })}>{t('librarySearchAll')}</button>
      )}
      {query && <RebuildOffer />}
    </div>
  );
}

function RebuildOffer(): JSX.Element {
  const { notify } = useScreen();
  const [isBusy, setBusy] = useState(false);
  const rebuild = async (): Promise<void> => {
    setBusy(true);
    await rebuildIndex().finally(() => setBusy(false));
    notify({ text: t('libraryRebuilt') });
  };
  return (
    <button class="link small" disabled={isBusy} onClick={() => reportFailure(rebuild(), notify)}>
      {t(isBusy ? 'libraryRebuilding' : 'libraryRebuild')}
    </button>
  );
}
