import type { JSX } from 'preact';
import type { SaveState } from '../src/model/save.ts';
import { saveChannel } from '../src/platform/save-channel.ts';
import { t } from '../src/platform/text.ts';
import { failureInWords } from '../src/ui/failure-text.ts';
import { useTrouble } from '../src/ui/trouble.tsx';
import { useFocus } from '../src/ui/use-focus.ts';
import { SavedResult } from './saved-result.tsx';

type Outcome = Exclude<SaveState, { status: 'saving' }>;
type FailedSave = Extract<SaveState, { status: 'failed' }>;

export function SaveOutcome({ outcome }: { outcome: Outcome }): JSX.Element {
  if (outcome.status === 'saved') return <SavedResult saved={outcome} />;
  if (outcome.undelivered) return <Undelivered failed={outcome} />;
  // The whole page is what the main button saves.
  if (outcome.code === 'no-article')
    return (
      <p class="notice" role="alert">
        {failureInWords(outcome)}
      </p>
    );
  return <Failed failed={outcome} />;
}

function Failed({ failed }: { failed: FailedSave }): JSX.Element {
  return (
    <div class={failed.code === 'cancelled' ? 'notice row' : 'notice row bad'}>
      <p role="alert">{failureInWords(failed)}</p>
      <button ref={useFocus()} onClick={() => void saveChannel.call('start', failed.request)}>
        {t('popupRetry')}
      </button>
    </div>
  );
}

/** The copy was made, but its file could not be written. */
function Undelivered({ failed }: { failed: FailedSave }): JSX.Element {
  const { trouble, fail } = useTrouble();
  return (
    <div class="notice warn row">
      <p role="alert">{trouble || t('popupCopyKept', failureInWords(failed))}</p>
      <button ref={useFocus()} onClick={() => void saveChannel.call('downloadAgain', failed.request).catch(fail)}>
        {t('popupDownloadAgain')}
      </button>
    </div>
  );
}
