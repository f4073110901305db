import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Version } from '../src/model/library/library-page.ts';
import { shownVersion } from '../src/model/library/versions.ts';
import { t } from '../src/platform/text.ts';
import { watchChanges } from '../src/store/changes.ts';
import { savesOf } from '../src/store/library/pages.ts';
import { formatDate, formatDistance } from '../src/ui/format-time.ts';
import { failureInWords } from '../src/ui/failure-text.ts';
import { useRefusal } from '../src/ui/use-refusal.ts';
import { OptionsLink } from './options-link.tsx';

const MOMENT_MS = 60_000;

/** When the library last got this page. Below a save's result, it says only what that does not. */
export function SavedBefore({ url, isResultShown }: { url: string; isResultShown: boolean }): JSX.Element | null {
  const [versions, setVersions] = useState<Version[]>([]);
  const refusal = useRefusal('library');
  useEffect(() => {
    // The library page explains a database that cannot be read.
    const load = (): void => void savesOf(url).then(setVersions, console.error);
    load();
    return watchChanges('pages', load);
  }, [url]);

  if (refusal?.url === url) {
    return (
      <p class="notice warn small" role="alert">
        {t('libraryUnrecorded', failureInWords(refusal))}
      </p>
    );
  }
  const version = shownVersion({ versions });
  // The result of a stand-in's save says itself that the earlier copy stands.
  if (!version || (isResultShown && versions.at(-1)?.standIn)) return null;
  const { id, lastSavedAt, repeatOf, meta } = version;
  const since = repeatOf ?? meta.savedAt;
  const unchanged = lastSavedAt === since ? '' : t('libraryUnchanged', formatDate(since));
  const time = Date.parse(lastSavedAt);
  const age = Date.now() - time < MOMENT_MS ? '' : formatDistance(time);
  if (isResultShown) {
    const facts = [age, unchanged].filter(Boolean);
    return facts.length > 0 ? <p class="small muted">{facts.join(' · ')}</p> : null;
  }
  return (
    <p class="row small muted" role="status">
      <span class="grow">
        {age ? t('librarySavedAgo', age) : t('librarySavedNow')}
        {unchanged && ` · ${unchanged}`}
      </span>
      <OptionsLink to={`library/${id}`}>{t('libraryOpen')}</OptionsLink>
    </p>
  );
}
