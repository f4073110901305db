import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { parseUrlList } from '../../src/extract/url-list.ts';
import type { Period } from '../../src/model/automatic/watch.ts';
import { t } from '../../src/platform/text.ts';
import { startWatching } from '../../src/platform/watch-channel.ts';
import { PeriodSelect } from '../../src/ui/period-select.tsx';
import type { Act } from '../../src/ui/trouble.tsx';

export function AddWatch({ act }: { act: Act }): JSX.Element {
  const [typed, setTyped] = useState('');
  const [period, setPeriod] = useState<Period>('daily');
  const [refused, setRefused] = useState('');

  function add(event: SubmitEvent): void {
    event.preventDefault();
    // The field turns the lines of a pasted list into spaces.
    const { urls, guessed } = parseUrlList(typed.replace(/\s+/g, '\n'));
    setRefused(urls.length === 0 ? typed : '');
    const requests = urls.map((url) => ({ url, isSchemeGuessed: guessed.has(url), title: '', period }));
    if (urls.length > 0) act(startWatching(requests).then(() => setTyped('')));
  }

  return (
    <>
      <form class="row add-watch" onSubmit={add}>
        <input
          class="grow"
          dir="ltr"
          aria-label={t('watchAddress')}
          aria-invalid={refused !== ''}
          placeholder={t('watchAddressExample')}
          spellcheck={false}
          required
          value={typed}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
        <PeriodSelect label={t('watchHowOften')} period={period} onChange={(chosen) => setPeriod(chosen ?? period)} />
        <button class="primary">{t('watchAdd')}</button>
      </form>
      {refused && (
        <p class="bad small" role="alert">
          {t('watchNotAnAddress', refused)}
        </p>
      )}
    </>
  );
}
