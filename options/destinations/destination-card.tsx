import { Fragment, type JSX } from 'preact';
import { useEffect, useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { latestFailure, type OwedTask } from '../../src/model/tasks/task.ts';
import type { DestinationSetup } from '../../src/model/destinations/destination.ts';
import { kindOf } from '../../src/model/destinations/kinds.ts';
import { withoutEscapes } from '../../src/model/library/page-facts.ts';
import { isUnencrypted } from '../../src/model/destinations/typed-destination.ts';
import { destinationsChannel } from '../../src/platform/destinations-channel.ts';
import { count, t } from '../../src/platform/text.ts';
import { removeDestination, storeDestination } from '../../src/store/destinations/destinations.ts';
import { nameOf } from '../../src/ui/destination-name.ts';
import { useFocus } from '../../src/ui/use-focus.ts';
import { WaitingNotice } from '../../src/ui/waiting-deliveries.tsx';
import { DestinationForm } from './destination-form.tsx';
import { KindIcon } from './kind-icon.tsx';
import { useCardActions } from './use-card-actions.ts';
import { WaitingList } from './waiting-list.tsx';

interface Props {
  setup: DestinationSetup;
  tasks: OwedTask[];
  /** It was added a moment ago, and is tested at once. */
  isNew: boolean;
  onRemoved: () => void;
}

export function DestinationCard({ setup: stored, tasks, isNew, onRemoved }: Props): JSX.Element {
  // A tick shows before it is stored, so that a redraw does not take it back and the next tick builds on it.
  const [setup, setSetup] = useState(stored);
  useLayoutEffect(() => setSetup(stored), [stored]);
  const [mode, setMode] = useState<'shown' | 'editing' | 'removing'>('shown');
  const [isTestDue, setTestDue] = useState(false);
  const { verdict, test, read, act } = useCardActions(setup, latestFailure(tasks));
  const testButton = useRef<HTMLButtonElement>(null);
  const titleId = useId();
  useEffect(() => setTestDue(isNew), [isNew]);
  useEffect(() => {
    if (!isTestDue) return;
    setTestDue(false);
    testButton.current?.focus();
    test();
  }, [isTestDue]);

  const close = (isChanged = false): void => {
    setMode('shown');
    setTestDue(isChanged);
    requestAnimationFrame(() => testButton.current?.focus());
  };
  const remove = async (): Promise<void> => {
    await destinationsChannel.call(
      'discard',
      tasks.map(({ id }) => id),
    );
    await removeDestination(setup.id);
    onRemoved();
  };
  const change = async (changed: DestinationSetup): Promise<void> => {
    setSetup(changed);
    await storeDestination(changed).catch((error: unknown) => {
      setSetup(stored);
      throw error;
    });
  };
  const tick = (field: 'takesSaves' | 'takesAutomatic' | 'takesMarks' | 'isRead', label: string): JSX.Element => (
    <label class="tick">
      <input
        type="checkbox"
        checked={setup[field]}
        onChange={({ currentTarget: { checked } }) => {
          const changed = change({ ...setup, [field]: checked });
          act(field === 'isRead' && checked ? changed.then(read) : changed);
        }}
      />
      {label}
    </label>
  );

  if (mode === 'editing') return <DestinationForm setup={setup} onDone={close} />;
  const { place } = kindOf(setup);
  const about = { 'aria-describedby': titleId };
  return (
    <section class="card stack destination" aria-labelledby={titleId}>
      <div class="row destination-head">
        <KindIcon kind={setup.kind} />
        <div class="grow">
          <h2 id={titleId} class="one-line">
            <bdi>{nameOf(setup)}</bdi>
          </h2>
          <PlaceLine setup={setup} />
        </div>
        {place !== 'browser' && (
          <div class="row">
            <button ref={testButton} {...about} onClick={test}>
              {t('destinationTest')}
            </button>
            <button {...about} onClick={() => setMode('editing')}>
              {t('destinationEdit')}
            </button>
            <button {...about} onClick={() => setMode('removing')}>
              {t('destinationRemove')}
            </button>
          </div>
        )}
      </div>
      <div class="row ticks">
        {tick('takesSaves', t('destinationTakesSaves'))}
        {tick('takesAutomatic', t('destinationTakesAutomatic'))}
        {tick('takesMarks', t('destinationTakesMarks'))}
      </div>
      {place === 'folder' && (
        <div class="row ticks">
          {tick('isRead', t('destinationIsRead'))}
          {setup.isRead && (
            <button class="link" {...about} onClick={read}>
              {t('destinationReadNow')}
            </button>
          )}
        </div>
      )}
      <div class="verdict" aria-live="polite">
        {verdict && <p class={`notice ${verdict.tone}`}>{verdict.text}</p>}
      </div>
      <WaitingNotice key={verdict} setup={setup} tasks={tasks} />
      {place === 'folder' && <p class="muted small">{t('destinationEveryVisit')}</p>}
      {tasks.length > 0 && <WaitingList tasks={tasks} act={act} />}
      {mode === 'removing' && (
        <Removal name={nameOf(setup)} waiting={tasks.length} onRemove={() => act(remove())} onCancel={() => close()} />
      )}
    </section>
  );
}

/** The line under the name: where the files go, and in which format. */
function PlaceLine({ setup }: { setup: DestinationSetup }): JSX.Element {
  const { kind, name, address, bucket, format } = setup;
  const { place } = kindOf(setup);
  if (place === 'browser') {
    return (
      <p class="muted small">
        {t('destinationAbout_downloads')} <a href="#settings">{t('destinationDownloadsName')}</a>
      </p>
    );
  }
  // Without a name, the heading already shows a server's kind or a folder's own name.
  const parts = [
    (name || place === 'folder') && t(`destinationKind_${kind}`),
    (name || place === 'server') && withoutEscapes(address),
    bucket,
    format && t(`format_${format}`),
  ].filter(Boolean);
  return (
    <p class="muted small">
      {parts.map((part, index) => (
        <Fragment key={index}>
          {index > 0 && ' · '}
          <bdi>{part}</bdi>
        </Fragment>
      ))}
      {isUnencrypted(address) && <span class="warn"> · {t('destinationUnencrypted')}</span>}
    </p>
  );
}

interface RemovalProps {
  name: string;
  waiting: number;
  onRemove: () => void;
  onCancel: () => void;
}

function Removal({ name, waiting, onRemove, onCancel }: RemovalProps): JSX.Element {
  return (
    <div class="notice row" onKeyDown={({ key }) => key === 'Escape' && onCancel()}>
      <p class="grow" role="alert">
        {t('destinationRemoveAsk', name)} {waiting > 0 && <b>{count('destinationRemoveLoses', waiting)}</b>}
      </p>
      <button ref={useFocus()} onClick={onCancel}>
        {t('destinationCancel')}
      </button>
      <button class="primary" onClick={onRemove}>
        {t('destinationRemove')}
      </button>
    </div>
  );
}
