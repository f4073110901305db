import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Work } from '../../src/model/series/series.ts';
import { seriesChannel } from '../../src/platform/series-channel.ts';
import { t } from '../../src/platform/text.ts';

const LABELS = { title: 'linksTitle', author: 'linksAuthor', cover: 'linksCover' } as const;

/** The details that the files will carry, for the user to correct. */
export function WorkFields({ work, onEdit }: { work: Work; onEdit: (edit: Partial<Work>) => void }): JSX.Element {
  const [picture, setPicture] = useState<string>();
  // The address comes from the page, so the worker fetches it: its requests cannot reach a private address.
  const showCover = (): void => void seriesChannel.call('coverOf', work).then(setPicture, () => setPicture(undefined));
  useEffect(showCover, []);
  return (
    <div class="work-fields">
      {picture && <img src={picture} alt={t('linksCover')} />}
      <div>
        {(['title', 'author', 'cover'] as const).map((name) => (
          <label key={name}>
            <span class="muted">{t(LABELS[name])}</span>
            <input
              dir="auto"
              value={work[name] ?? ''}
              placeholder={name === 'cover' ? t('linksCoverHint') : undefined}
              onInput={({ currentTarget }) => onEdit({ [name]: currentTarget.value })}
              onChange={name === 'cover' ? showCover : undefined}
            />
          </label>
        ))}
      </div>
    </div>
  );
}
