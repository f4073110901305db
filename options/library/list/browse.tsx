import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Failure } from '../../../src/model/failure.ts';
import { loadSettings } from '../../../src/platform/stored-settings.ts';
import { failureInWords } from '../../../src/ui/failure-text.ts';
import { Trouble } from '../../../src/ui/trouble.tsx';
import { WaitingDeliveries } from '../../../src/ui/waiting-deliveries.tsx';
import { Transfers } from '../../transfer/transfers.tsx';
import { NO_FILTERS } from './catalogue.ts';
import { count, t } from '../../../src/platform/text.ts';
import { Results } from './results.tsx';
import { useScreen } from '../screen.ts';
import { SearchBox } from './search-box.tsx';
import { Sidebar, SidebarButton } from './sidebar.tsx';

interface Props {
  isHidden: boolean;
  /** How many records cannot be read. */
  damaged?: number;
  failure?: Failure;
}

/** The library's main screen: the sidebar, the search box and the pages. */
export function Browse({ isHidden, damaged, failure }: Props): JSX.Element {
  const { catalogue } = useScreen();
  const [filters, setFilters] = useState(NO_FILTERS);
  const [isRecording, setRecording] = useState(true);
  useEffect(() => void loadSettings().then(({ recordInLibrary }) => setRecording(recordInLibrary)), []);
  return (
    <div class="library" hidden={isHidden}>
      <Sidebar shelf={filters.shelf} onChoose={(shelf) => setFilters({ ...filters, shelf })} />
      <div class="stack library-main">
        <div class="row library-top">
          <SidebarButton />
          <SearchBox query={filters.query} onInput={(query) => setFilters({ ...filters, query })} />
          <Transfers />
        </div>
        <WaitingDeliveries withUnread />
        {!isRecording && <p class="notice">{t('libraryOff')}</p>}
        {!!damaged && (
          <p class="notice warn" role="status">
            {count('libraryUnreadable', damaged)}
          </p>
        )}
        <Trouble text={failure && failureInWords(failure)} />
        {catalogue && <Results catalogue={catalogue} filters={filters} onFilter={setFilters} />}
        {!catalogue && !failure && <p class="empty">{t('libraryLoading')}</p>}
      </div>
    </div>
  );
}
