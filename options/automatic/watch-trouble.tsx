import type { JSX } from 'preact';
import type { Watch } from '../../src/model/automatic/watch.ts';
import type { Failure } from '../../src/model/failure.ts';
import type { Page } from '../../src/model/library/library-page.ts';
import { t } from '../../src/platform/text.ts';
import { acceptVersion } from '../../src/store/library/accept-version.ts';
import { failureInWords } from '../../src/ui/failure-text.ts';
import type { Act } from '../../src/ui/trouble.tsx';
import { readerAddress } from '../library/reader/reader-address.ts';

interface Props {
  trouble: Watch['trouble'];
  /** Of the look that is being tried again. */
  latest?: Failure;
  page?: Page;
  act: Act;
}

/** Why a watch's latest look did not get its page. */
export function WatchTrouble({ trouble, latest, page, act }: Props): JSX.Element | null {
  const standIn = page?.versions.find(({ id }) => id === trouble?.standInId);
  const failure = latest ?? (standIn?.isAccepted ? undefined : trouble?.failure);
  if (!failure) return null;
  const isGone = trouble?.isReported && !trouble.failure.standIn;
  return (
    <>
      <p class="small bad">
        {isGone ? t('watchGoneBecause', failureInWords(failure)) : failureInWords(failure)}
        {standIn?.standIn && (
          <>
            {' '}
            <a href={readerAddress(standIn.id)}>{t('libraryOpen')}</a>
            {' · '}
            <button class="link" onClick={() => act(acceptVersion(standIn.id))}>
              {t('libraryAccept')}
            </button>
          </>
        )}
      </p>
      {trouble?.words && (
        <p class="small" dir="auto">
          {trouble.words}
        </p>
      )}
    </>
  );
}
