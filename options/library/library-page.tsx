import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Series } from '../../src/model/series/series.ts';
import { eraseExpiredPages } from '../../src/store/library/bin.ts';
import { loadPages } from '../../src/store/library/pages.ts';
import { loadAllSeries } from '../../src/store/series/series.ts';
import { useRecords } from '../../src/ui/use-records.ts';
import { Browse } from './list/browse.tsx';
import { catalogueOf } from './list/catalogue.ts';
import { Notices, useNotices } from './notices.tsx';
import { Reader } from './reader/reader.tsx';
import { readerPlace } from './reader/reader-address.ts';
import { type Screen, ScreenContext } from './screen.ts';
import './labels.css';
import './library.css';
import './overlays.css';

/** The list is at `#library`, and a version is read at `#library/<id>`. */
export function LibraryPage(): JSX.Element {
  const { records, damaged, failure } = useRecords('pages', loadPages);
  const [series, setSeries] = useState<Series[]>([]);
  const notices = useNotices();
  const [dialog, showDialog] = useState<JSX.Element>();
  // If the database cannot be read, the list already says so.
  useEffect(() => void eraseExpiredPages().catch(console.error), []);
  useEffect(() => {
    // A new empty array would have the catalogue built again for nothing.
    const update = (loaded: Series[]): void =>
      setSeries((known) => (known.length === 0 && loaded.length === 0 ? known : loaded));
    loadAllSeries().then(update, console.error);
  }, [records]);
  const catalogue = useMemo(() => records && catalogueOf(records, series), [records, series]);
  const screen = useMemo<Screen>(() => ({ catalogue, notify: notices.add, showDialog }), [catalogue, notices.add]);
  const reading = readerPlace(location.hash);

  return (
    <ScreenContext.Provider value={screen}>
      {reading && <Reader key={reading.id} {...reading} pages={records} />}
      {/* Hidden while a page is read, so that the search and a running backup are still there afterwards. */}
      <Browse isHidden={reading !== undefined} damaged={damaged} failure={failure} />
      {dialog}
      <Notices {...notices} />
    </ScreenContext.Provider>
  );
}
