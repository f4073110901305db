import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import * as v from 'valibot';
import { type DestinationSetup, DestinationSetupSchema } from '../../src/model/destinations/destination.ts';
import { KIND_NAMES, type KindName, KINDS } from '../../src/model/destinations/kinds.ts';
import { canChooseFolder } from '../../src/platform/chosen-folder.ts';
import { t } from '../../src/platform/text.ts';
import { failureInWords } from '../../src/ui/failure-text.ts';
import { Trouble } from '../../src/ui/trouble.tsx';
import { useDestinations, useWaiting } from '../../src/ui/use-destinations.ts';
import { DestinationCard } from './destination-card.tsx';
import { DestinationForm } from './destination-form.tsx';
import { KindIcon } from './kind-icon.tsx';
import './destinations.css';

export function DestinationsPage(): JSX.Element {
  const { setups, failure } = useDestinations();
  const waiting = useWaiting();
  const [added, setAdded] = useState<DestinationSetup>();
  const [lastAddedId, setLastAddedId] = useState<string>();
  const addHeading = useRef<HTMLHeadingElement>(null);
  const add = (kind: KindName): void => setAdded(v.parse(DestinationSetupSchema, { id: crypto.randomUUID(), kind }));
  const endAdding = (isStored: boolean): void => {
    if (isStored) setLastAddedId(added?.id);
    else addHeading.current?.focus();
    setAdded(undefined);
  };

  return (
    <div class="stack destinations" aria-busy={!setups && !failure}>
      <div>
        <h1>{t('navDestinations')}</h1>
        <p class="muted">{t('destinationsIntro')}</p>
      </div>
      <Trouble text={failure && failureInWords(failure)} />
      {setups?.map((setup) => (
        <DestinationCard
          key={setup.id}
          setup={setup}
          tasks={waiting.get(setup.id) ?? []}
          isNew={setup.id === lastAddedId}
          onRemoved={() => addHeading.current?.focus()}
        />
      ))}
      {setups?.every(({ takesSaves }) => !takesSaves) && (
        <p class="notice" role="status">
          {t('destinationsNoFile')}
        </p>
      )}
      <h2 ref={addHeading} tabIndex={-1}>
        {t('destinationsAdd')}
      </h2>
      {added ? <DestinationForm setup={added} isNew onDone={endAdding} /> : <KindChoice onChoose={add} />}
    </div>
  );
}

function KindChoice({ onChoose }: { onChoose: (kind: KindName) => void }): JSX.Element {
  return (
    <div class="destination-kinds">
      {KIND_NAMES.filter((kind) => KINDS[kind].place !== 'browser').map((kind) => {
        const isOffered = KINDS[kind].place !== 'folder' || canChooseFolder();
        return (
          <button key={kind} disabled={!isOffered} onClick={() => onChoose(kind)}>
            <KindIcon kind={kind} />
            <span>
              <b>{t(`destinationKind_${kind}`)}</b>{' '}
              <span class="muted small">{t(isOffered ? `destinationAbout_${kind}` : 'destinationNoFolders')}</span>
            </span>
          </button>
        );
      })}
    </div>
  );
}
