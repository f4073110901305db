import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type messages from '../_locales/en/series.json';
import type { Descriptor } from '../src/model/descriptor.ts';
import { seriesChannel } from '../src/platform/series-channel.ts';
import { texts } from '../src/platform/text.ts';
import { useFocus } from '../src/ui/use-focus.ts';
import { LinkPicker } from './links/link-picker.tsx';
import { type Listing, listContents, listResults, listTab } from './links/listings.ts';
import './links/save-links.css';
import type { PopupTab } from './popup-tab.ts';

const { t } = texts<typeof messages>();

type View = Listing | { waiting: string } | { trouble: string };

export function SaveLinks({ tab, onClose }: { tab: PopupTab; onClose: () => void }): JSX.Element {
  const [descriptor, setDescriptor] = useState<Descriptor>();
  /** The tab's links, then a search's results, then a result's chapters. Back takes the last one off. */
  const [views, setViews] = useState<View[]>([]);

  function show(depth: number, waiting: string, listing: Promise<Listing>): void {
    const placeholder = { waiting };
    setViews((earlier) => [...earlier.slice(0, depth), placeholder]);
    void listing
      .catch((error: Error) => ({ trouble: error.message }))
      .then((view) => setViews((current) => current.map((shown) => (shown === placeholder ? view : shown))));
  }

  useEffect(() => {
    if (tab.incognito) return setViews([{ trouble: t('linksPrivate') }]);
    const described = seriesChannel.call('descriptorFor', tab.url);
    described.then(setDescriptor, console.error);
    show(
      0,
      t('linksReading'),
      described.then((found) => listTab(tab.id, found)),
    );
  }, [tab]);

  function search(event: SubmitEvent & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    const query = new FormData(event.currentTarget).get('query') as string;
    if (query.trim()) show(1, t('linksFetching'), listResults(query, descriptor?.search));
  }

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
          {view.waiting}
        </p>
      )}
      {view && 'trouble' in view && (
        <p class="notice bad" role="alert">
          {view.trouble}
        </p>
      )}
      {view && 'work' in view && (
        <LinkPicker
          key={`${views.length} ${view.work.url}`}
          listing={view}
          onOpenResult={(url) => show(2, t('linksFetching'), listContents(url, view.work.url))}
        />
      )}
    </div>
  );
}
