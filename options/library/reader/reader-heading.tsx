import { TriangleAlert } from 'lucide';
import type { JSX } from 'preact';
import { listedVersions, repeatsOf } from '../../../src/model/library/versions.ts';
import type { Page, Version } from '../../../src/model/library/library-page.ts';
import { hostOf, titleOf } from '../../../src/model/library/page-facts.ts';
import { formatMoment } from '../../../src/ui/format-time.ts';
import { Icon } from '../../../src/ui/icon.tsx';
import { t } from '../../../src/platform/text.ts';
import { readerAddress, webAddress } from './reader-address.ts';
import { acceptVersion } from '../../../src/store/library/accept-version.ts';
import { reportFailure, useScreen } from '../screen.ts';
import { faultOf } from '../list/card-badges.tsx';
import { SiteIcon } from '../list/site-icon.tsx';
import { usePreview } from '../list/use-preview.ts';

interface Props {
  page: Page;
  version: Version;
  query: string;
}

export function ReaderHeading({ onProblems, ...props }: Props & { onProblems: () => void }): JSX.Element {
  const { page, version } = props;
  const { notify } = useScreen();
  return (
    <div class="reader-heading">
      <h1 class="one-line" dir="auto">
        {titleOf(page)}
      </h1>
      <div class="page-source">
        <SiteIcon host={hostOf(page)} icon={usePreview(version.id)?.icon} />
        <a class="one-line" dir="auto" href={webAddress(page.url)} target="_blank" rel="noreferrer">
          {hostOf(page) || t('libraryLocalFile')}
        </a>
        <VersionChoice {...props} />
        {page.deletedAt && <span class="badge bad">{t('libraryInBin')}</span>}
        {version.status === 'incomplete' && (
          <button class="badge warn" onClick={onProblems}>
            <Icon shape={TriangleAlert} size={12} />
            {faultOf(version)}
          </button>
        )}
        {version.standIn && (
          <button class="link" onClick={() => reportFailure(acceptVersion(version.id), notify)}>
            {t('libraryAccept')}
          </button>
        )}
      </div>
    </div>
  );
}

/** Each version, and under it the later saves that found nothing new. */
function VersionChoice({ page, version: shown, query }: Props): JSX.Element {
  const saves = listedVersions(page).flatMap((version, index, { length }) => [
    { save: version, label: t('libraryVersion', index + 1, length) },
    ...repeatsOf(version, page).map((save) => ({ save, label: `\u2003${t('librarySavedAgain')}` })),
  ]);
  if (saves.length === 1) return <time>{formatMoment(shown.meta.savedAt)}</time>;
  return (
    <select
      aria-label={t('libraryVersions')}
      value={shown.id}
      onChange={({ currentTarget }) => location.replace(readerAddress(Number(currentTarget.value), query))}
    >
      {saves.map(({ save, label }) => (
        <option key={save.id} value={save.id}>
          {[label, ...factsOf(save)].join(' · ')}
        </option>
      ))}
    </select>
  );
}

function factsOf(save: Version): string[] {
  const part = save.mode === 'page' ? [] : [t(`libraryMode_${save.mode}`)];
  return [formatMoment(save.meta.savedAt), ...part, ...(save.status === 'saved' ? [] : [faultOf(save)])];
}
