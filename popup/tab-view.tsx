import { Layers } from 'lucide';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type Failure, SaveError } from '../src/model/failure.ts';
import { withoutFragment } from '../src/model/address/fragment.ts';
import { traitsOf } from '../src/model/archive/format-traits.ts';
import { isComplete } from '../src/model/archive/problem.ts';
import { holdsMarks } from '../src/model/marks/marks.ts';
import type { SaveMode } from '../src/model/rules/plan.ts';
import type { SaveState } from '../src/model/save.ts';
import { parseTags } from '../src/model/library/tags.ts';
import { markingChannel } from '../src/platform/marks-channel.ts';
import { saveChannel } from '../src/platform/save-channel.ts';
import { loadSaveState, watchSaveState } from '../src/platform/save-states.ts';
import { t } from '../src/platform/text.ts';
import { failureInWords } from '../src/ui/failure-text.ts';
import { MarksTick } from '../src/ui/marks/marks-tick.tsx';
import { unlockFoldersForSaves } from '../src/ui/unlock-folders.ts';
import { useFocus } from '../src/ui/use-focus.ts';
import { WaitingDeliveries } from '../src/ui/waiting-deliveries.tsx';
import { AutomaticControls } from './automatic-controls.tsx';
import { SavedSeries } from './links/saved-series.tsx';
import { PageTools } from './page-tools.tsx';
import type { PopupTab } from './popup-tab.ts';
import { QueueControls } from './queue-controls.tsx';
import { FIRST_CHOICES, type SaveChoices, SaveOptions } from './save-options.tsx';
import { SaveOutcome } from './save-outcome.tsx';
import { SaveProgressView } from './save-progress-view.tsx';
import { SavedBefore } from './saved-before.tsx';
import { Step } from './step.tsx';

/** One action, or the result of the last save. Everything else is folded into steps. */
export function TabView({ tab, onPickLinks }: { tab: PopupTab; onPickLinks: () => void }): JSX.Element {
  const [obstacle, setObstacle] = useState<Failure>();
  const [latest, setLatest] = useState<SaveState>();
  const [choices, setChoices] = useState(FIRST_CHOICES);
  const [marks, setMarks] = useState(0);
  useEffect(() => {
    markingChannel.call('count', tab.id).then(setMarks, console.error);
    saveChannel.call('obstacle', tab.id).then(setObstacle, (error: unknown) => {
      setObstacle(error instanceof SaveError ? error.failure : { code: 'no-worker' });
    });
    void loadSaveState(tab.id).then((loaded) => setLatest((newer) => newer ?? loaded));
    return watchSaveState(tab.id, setLatest);
  }, [tab.id]);

  const isOfThisPage = latest !== undefined && isAbout(latest, tab);
  const shownMarks = holdsMarks(choices.format) ? marks : 0;
  // Beside a result the tick starts as that save had it, so that a shortcut's file gains no notes by Download again.
  const isTicked = choices.withMarks ?? (!isOfThisPage || latest.request.withMarks === true);
  const withMarks = shownMarks > 0 ? isTicked : undefined;

  function change(changes: Partial<SaveChoices>): void {
    setChoices((current) => ({ ...current, ...changes }));
  }

  function save(chosen: SaveMode): void {
    const { format, keepOriginalImages, tags } = choices;
    const mode = chosen === 'page' ? (traitsOf(format).wholePageMode ?? chosen) : chosen;
    void saveChannel.call('start', {
      tabId: tab.id,
      format,
      mode,
      keepOriginalImages,
      withMarks,
      tags: parseTags(tags),
    });
    unlockFoldersForSaves().catch(console.error);
  }

  if (obstacle) return <Unsavable tab={tab} obstacle={obstacle} />;
  if (latest?.status === 'saving') return <SaveProgressView tabId={tab.id} progress={latest.progress} />;
  // Retry and Download again obey the tick as it is now.
  const outcome = latest && isOfThisPage ? { ...latest, request: { ...latest.request, withMarks } } : undefined;
  const isSaved = outcome?.status === 'saved';
  const hasOwnAction = isSaved || (outcome !== undefined && outcome.code !== 'no-article');
  return (
    <>
      {outcome && <SaveOutcome outcome={outcome} />}
      {isSaved && <SavedBefore url={tab.address} isResultShown />}
      <SaveButtons isMainAction={!hasOwnAction} onSave={save} />
      <MarksTick amount={shownMarks} isTicked={isTicked} onChange={(ticked) => change({ withMarks: ticked })} />
      {!isSaved && <SavedBefore url={tab.address} isResultShown={false} />}
      <SavedSeries url={tab.url} onOpen={onPickLinks} />
      <WaitingDeliveries />
      <div class="steps">
        <SaveOptions url={tab.url} choices={choices} onChange={change} onEnter={() => save('page')} />
        <Step icon={Layers} title={t('popupStepMany')}>
          <div class="row buttons">
            <button onClick={onPickLinks}>{t('popupSaveLinks')}</button>
            <QueueControls tab={tab} />
          </div>
        </Step>
        <PageTools tab={tab} />
        <AutomaticControls tab={tab} />
      </div>
    </>
  );
}

/** A fragment that does more than scroll may have brought another page. Only a warning outlasts that. */
function isAbout(state: SaveState, tab: PopupTab): boolean {
  if (state.url === tab.url || withoutFragment(state.url) === tab.address) return true;
  const isWarning = state.status !== 'saved' || !isComplete(state.problems);
  return isWarning && withoutFragment(state.url) === withoutFragment(tab.url);
}

function SaveButtons({
  isMainAction,
  onSave,
}: {
  isMainAction: boolean;
  onSave: (mode: SaveMode) => void;
}): JSX.Element {
  return (
    <div class={isMainAction ? 'row buttons main-action' : 'row buttons'}>
      <button class={isMainAction ? 'primary' : ''} ref={useFocus(isMainAction)} onClick={() => onSave('page')}>
        {t('savePage')}
      </button>
      <button onClick={() => onSave('article')}>{t('saveArticle')}</button>
    </div>
  );
}

function Unsavable({ tab, obstacle }: { tab: PopupTab; obstacle: Failure }): JSX.Element {
  return (
    <>
      <p class="notice" role="status">
        {failureInWords(obstacle)}
      </p>
      <div class="row buttons">
        <QueueControls tab={tab} />
      </div>
      <WaitingDeliveries />
      <div class="steps">
        <AutomaticControls tab={tab} />
      </div>
    </>
  );
}
