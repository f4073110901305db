import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { SaveProgress } from '../src/model/save.ts';
import { saveChannel } from '../src/platform/save-channel.ts';
import { t } from '../src/platform/text.ts';
import { useFocus } from '../src/ui/use-focus.ts';

interface Props {
  tabId: number;
  progress: SaveProgress;
}

export function SaveProgressView({ tabId, progress }: Props): JSX.Element {
  useEffect(() => {
    // The call fails when the worker is stopped. A second one starts the next worker, which says what happened.
    const wait = (): Promise<void> => saveChannel.call('untilEnded', tabId);
    wait().catch(wait).catch(console.error);
  }, [tabId]);
  const counted = progress.stage === 'downloading';
  const slowHost = counted ? progress.slowHost : undefined;
  const label = counted
    ? t(`progress_${progress.kind}`, progress.done, progress.total)
    : t(`progress_${progress.stage}`);
  return (
    <>
      <div class="row">
        <p class="grow" role="status">
          {label}
        </p>
        <button ref={useFocus()} onClick={() => void saveChannel.call('cancel', tabId)}>
          {t('popupCancel')}
        </button>
      </div>
      {counted ? (
        <progress key="counted" aria-label={label} value={progress.done} max={progress.total} />
      ) : (
        <progress aria-label={label} />
      )}
      {slowHost !== undefined && (
        <div class="notice warn row" role="alert">
          <p class="grow">{t('popupWaiting', slowHost)}</p>
          <button onClick={() => void saveChannel.call('skipSlowHost', tabId)}>{t('popupSkipHost')}</button>
        </div>
      )}
    </>
  );
}
