import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Hit } from '../../src/extract/lists.ts';
import { SERIES_KINDS, type SeriesKind, type Work, workAsSaved } from '../../src/model/series/series.ts';
import { seriesChannel } from '../../src/platform/series-channel.ts';
import { count, t } from '../../src/platform/text.ts';
import { Trouble, useTrouble } from '../../src/ui/trouble.tsx';
import { choiceOf, type Edits } from './choice.ts';
import { LinkGroup } from './link-group.tsx';
import type { Listing } from './listings.ts';
import { SeriesStatus } from './series-status.tsx';
import { useSeries } from './use-series.ts';
import { WorkFields } from './work-fields.tsx';

interface Props {
  listing: Listing;
  onOpenResult: (url: string) => void;
  onFollow?: () => void;
}

export function LinkPicker({ listing, onOpenResult, onFollow }: Props): JSX.Element {
  const [chosenKind, setKind] = useState<SeriesKind>();
  const [typed, setTyped] = useState<Partial<Work>>({});
  const [edits, setEdits] = useState<Edits>({ filter: '', ticks: new Map() });
  const { trouble, act } = useTrouble();
  const state = useSeries(listing, chosenKind);
  const { groups, others, isResults, notes } = listing;
  if ([listing.chapters, groups, others].every(({ length }) => length === 0))
    return <p class="empty">{t('linksNone')}</p>;
  if (!state) return <p class="empty">{t('linksReading')}</p>;

  const { series, saved } = state;
  const kind = chosenKind ?? state.kind;
  const { main, reversed, shown, ticked, chapters, skipped } = choiceOf(listing, state, edits);
  const work = { ...workAsSaved(listing.work, series), ...typed };
  const tick = (links: Hit[], on: boolean): void =>
    setEdits({ ...edits, ticks: new Map([...edits.ticks, ...links.map(({ url }) => [url, on] as const)]) });

  function save(event: SubmitEvent): void {
    event.preventDefault();
    const saving = seriesChannel.call('save', { work: tidied(work, listing.work.title), kind, chapters, skipped });
    act(saving.then(() => setEdits((latest) => ({ ...latest, ticks: new Map() }))));
  }

  return (
    <>
      {main.length > 0 && (
        <h2 aria-live="polite">
          {isResults ? count('linksResults', main.length) : tally(main, saved, series?.skipped)}
        </h2>
      )}
      {main.length === 0 && <h2>{t('linksNoChapters')}</h2>}
      {main.length === 0 && (
        <p class="muted small">
          {t('linksTickSome')}{' '}
          {onFollow && (
            <button class="link" onClick={onFollow}>
              {t('linksFollow')}
            </button>
          )}
        </p>
      )}
      {notes.map((note) => (
        <p key={note} class="notice warn small">
          {note}
        </p>
      ))}
      <div class="row">
        <input
          class="grow"
          type="search"
          aria-label={t('linksFilter')}
          placeholder={t('linksFilter')}
          value={edits.filter}
          onInput={({ currentTarget }) => setEdits({ ...edits, filter: currentTarget.value })}
        />
        <label class="row">
          <input type="checkbox" checked={reversed} onChange={() => setEdits({ ...edits, reversed: !reversed })} />
          {t('linksReverse')}
        </label>
      </div>
      <div class="link-groups">
        {shown.map((group, index) => (
          <LinkGroup
            key={[index, edits.filter, reversed, state.kind].join()}
            group={group}
            startsOpen={group.role === 'main' || main.length === 0 || edits.filter !== ''}
            ticked={ticked}
            saved={saved}
            onTick={tick}
            onOpen={isResults ? onOpenResult : undefined}
          />
        ))}
        {shown.every(({ links }) => links.length === 0) && <p class="empty">{t('linksNoMatch')}</p>}
      </div>
      {series && <SeriesStatus series={series} waiting={state.waiting.size} />}
      <Trouble text={trouble} />
      <form class="series-form" onSubmit={save}>
        <WorkFields work={work} onEdit={(edit) => setTyped({ ...typed, ...edit })} />
        <select
          aria-label={t('linksSaveAs')}
          value={kind}
          onChange={({ currentTarget }) => setKind(currentTarget.value as SeriesKind)}
        >
          {(Object.keys(SERIES_KINDS) as SeriesKind[]).map((choice) => (
            <option key={choice} value={choice}>
              {t(`linksKind_${choice}`)}
            </option>
          ))}
        </select>
        <button
          class={ticked.size > 0 ? 'primary' : ''}
          disabled={chapters.length === 0 || kind !== state.kind || (ticked.size === 0 && state.waiting.size > 0)}
        >
          {ticked.size > 0 || chapters.length === 0 ? count('linksSave', ticked.size) : t('linksWriteFiles')}
        </button>
      </form>
    </>
  );
}

function tidied({ title, author, cover, ...work }: Work, foundTitle: string): Work {
  return { ...work, title: title.trim() || foundTitle, author: author?.trim(), cover: cover?.trim() };
}

/** "5 chapters", and once some are saved, "5 chapters, 2 new". */
function tally(chapters: Hit[], saved: Set<string>, skipped: string[] = []): string {
  const total = count('linksChapters', chapters.length);
  const fresh = chapters.filter(({ url }) => !saved.has(url) && !skipped.includes(url)).length;
  if (fresh === chapters.length) return total;
  return fresh > 0 ? t('linksWithNew', total, fresh) : t('linksNothingNew', total);
}
