import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Descriptor } from '../src/model/rules/descriptor.ts';
import { seriesChannel } from '../src/platform/series-channel.ts';
import { count, t } from '../src/platform/text.ts';
import { Trouble } from '../src/ui/trouble.tsx';
import { useFocus } from '../src/ui/use-focus.ts';
import { LinkPicker } from './links/link-picker.tsx';
import { type Listing, listContents, listResults, listTab, type Progress } from './links/listings.ts';
import './links/save-links.css';
import type { PopupTab } from './popup-tab.ts';

type View = Listing | { waiting: string; stop?: () => void } | { trouble: string };

export function SaveLinks({ tab, onClose }: { tab: PopupTab; onClose: () => void }): JSX.Element {
  const [descriptor, setDescriptor] = useState<Descriptor>();
  /** The tab's links, then a search's results, then a result's chapters. Back takes the last one off. */
  const [views, setViews] = useState<View[]>([]);

  function show(depth: number, waiting: string, list: (progress: Progress) => Promise<Listing>): void {
    let latest: View = { waiting };
    const placeholder = latest;
    setViews((earlier) => [...earlier.slice(0, depth), placeholder]);
    const replace = (view: View): void => {
      const former = latest;
      latest = view;
      setViews((current) => current.map((shown) => (shown === former ? view : shown)));
    };
    const stopping = new AbortController();
    const onFound = (chapters: number): void =>
      replace({ waiting: count('linksFound', chapters), stop: () => stopping.abort() });
    list({ stop: stopping.signal, onFound }).then(replace, (error: Error) => replace({ trouble: error.message }));
  }

  useEffect(() => {
    if (tab.incognito) return setViews([{ trouble: t('linksPrivate') }]);
    const described = seriesChannel.call('descriptorFor', tab.url);
    described.then(setDescriptor, console.error);
    show(0, t('linksReading'), async (progress) => listTab(tab.id, await described, progress));
  }, [tab]);

  function search(event: SubmitEvent & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    const query = new FormData(event.currentTarget).get('query') as string;
    if (query.trim()) show(1, t('linksFetching'), () => listResults(query, descriptor?.search));
  }

  const follow = (): void =>
    show(0, t('linksReading'), (progress) => listTab(tab.id, descriptor, { ...progress, insists: true }));

  const view = views.at(-1);
  return (
    <div class="save-links stack">
      <form class="row" onSubmit={search}>
        <button
          type="button"
          ref={useFocus()}
          onClick={() => (views.length > 1 ? setViews(views.slice(0, -1)) : onClose())}
        >
          {t('linksBack')}
        </button>
        {descriptor?.search?.url && (
          <>
            <input
              class="grow"
              type="search"
              name="query"
              aria-label={t('linksSearch')}
              placeholder={t('linksSearch')}
            />
            <button>{t('linksSearchButton')}</button>
          </>
        )}
      </form>
      {view && 'waiting' in view && (
        <p class="empty" role="status">
          {view.waiting}{' '}
          {view.stop && (
            <button class="link" onClick={view.stop}>
              {t('linksStop')}
            </button>
          )}
        </p>
      )}
      {view && 'trouble' in view && <Trouble text={view.trouble} />}
      {view && 'work' in view && (
        <LinkPicker
          key={`${views.length} ${view.work.url}`}
          listing={view}
          onOpenResult={(url) => show(2, t('linksFetching'), (progress) => listContents(url, view.work.url, progress))}
          onFollow={views.length === 1 && view.canFollow ? follow : undefined}
        />
      )}
    </div>
  );
}
