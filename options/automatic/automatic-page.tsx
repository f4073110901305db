import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { noteRefusal } from '../../src/platform/refusals.ts';
import { loadSettings } from '../../src/platform/stored-settings.ts';
import { t } from '../../src/platform/text.ts';
import { failureInWords } from '../../src/ui/failure-text.ts';
import { SiteAccessNotice } from '../../src/ui/site-access-notice.tsx';
import { Trouble, useTrouble } from '../../src/ui/trouble.tsx';
import { useAutomatic } from '../../src/ui/use-automatic.ts';
import { useRefusal } from '../../src/ui/use-refusal.ts';
import { BrowsingSwitches } from './browsing-switches.tsx';
import { Thinning } from './thinning.tsx';
import { WatchList } from './watch-list.tsx';
import './automatic.css';

export function AutomaticPage(): JSX.Element {
  const { trouble, fail, act } = useTrouble();
  const [automatic, change] = useAutomatic(fail);
  const [hasLibrary, setHasLibrary] = useState(true);
  useEffect(() => act(loadSettings().then(({ recordInLibrary }) => setHasLibrary(recordInLibrary))), []);
  const refusal = useRefusal('automatic');
  return (
    <div class="stack automatic">
      <div>
        <h1>{t('automaticTitle')}</h1>
        <p class="muted">{t('automaticIntro')}</p>
      </div>
      <Trouble text={trouble} />
      {refusal && (
        <div class="notice warn row">
          <p class="grow">{t('automaticFailed', refusal.url ?? '', failureInWords(refusal))}</p>
          <button onClick={() => act(noteRefusal('automatic', undefined))}>{t('automaticDismiss')}</button>
        </div>
      )}
      {!hasLibrary && <p class="notice warn">{t('automaticLibraryOff')}</p>}
      <SiteAccessNotice />
      <WatchList act={act} />
      {automatic && <BrowsingSwitches automatic={automatic} change={change} act={act} />}
      {automatic && <Thinning days={automatic.thinAfterDays} change={change} act={act} />}
    </div>
  );
}
