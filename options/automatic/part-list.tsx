import type { JSX } from 'preact';
import { keyOfPart, type WatchedParts, WHOLE_PAGE } from '../../src/model/automatic/watched-parts.ts';
import type { Page } from '../../src/model/library/library-page.ts';
import { t } from '../../src/platform/text.ts';
import { removePart } from '../../src/store/library/watched-parts.ts';
import { Trouble, useTrouble } from '../../src/ui/trouble.tsx';
import './parts.css';

const LISTS: (keyof WatchedParts)[] = ['picked', 'ignored'];

/** The parts that a page's watch is limited to or ignores, each of which can be taken back. */
export function PartList({ page: { id, watchedParts = WHOLE_PAGE } }: { page: Page }): JSX.Element {
  const { trouble, act } = useTrouble();
  return (
    <div class="part-list small" aria-live="polite">
      {LISTS.flatMap((list) =>
        watchedParts[list].map((part, place) => (
          <p class="row" key={list + keyOfPart(part)}>
            <b>{t(`watchParts_${list}`)}</b>
            <bdi class="one-line" id={`part-${id}-${list}-${place}`}>
              {part.label || t('watchPartWithoutText')}
            </bdi>
            <button
              class="link"
              aria-describedby={`part-${id}-${list}-${place}`}
              onClick={() => act(removePart(id, list, part))}
            >
              {t('watchPartTakeBack')}
            </button>
          </p>
        )),
      )}
      <Trouble text={trouble} />
    </div>
  );
}
