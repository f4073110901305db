import type { JSX } from 'preact';
import { isOpen, type Task } from '../../../src/model/tasks/task.ts';
import { hostOf, lastSavedAt, readableAddress, tagsOf, titleOf } from '../../../src/model/library/page-facts.ts';
import type { Hit } from '../../../src/store/search/hits.ts';
import type { Highlighted } from '../../../src/store/search/matches.ts';
import { failureInWords } from '../../../src/ui/failure-text.ts';
import { formatDay, formatMoment } from '../../../src/ui/format-time.ts';
import { ActionMenu } from '../actions/action-menu.tsx';
import { t } from '../../../src/platform/text.ts';
import { readerAddress, webAddress } from '../reader/reader-address.ts';
import { CardBadges } from './card-badges.tsx';
import { SiteIcon } from './site-icon.tsx';
import { Thumbnail } from './thumbnail.tsx';
import { usePreview } from './use-preview.ts';
import './page-card.css';

interface Props {
  hit: Hit;
  /** The reader opens at the first match of this. */
  query: string;
  save?: Task<'save'>;
  isSelected: boolean;
  onSelect: (isRange: boolean) => void;
  onTag: (tag: string) => void;
}

/** One page, styled as a card or as a row by the class of its list. */
export function PageCard({ hit, query, save, isSelected, onSelect, onTag }: Props): JSX.Element {
  const { page, version, title, snippet } = hit;
  const preview = usePreview(version?.id);
  const host = hostOf(page);
  const link = version ? { href: readerAddress(version.id, query) } : { href: webAddress(page.url), target: '_blank' };
  const whyUnsaved = !version && save?.failure && !isOpen(save) && failureInWords(save.failure);
  const summary = preview?.summary || page.notes[0]?.text || (preview && readableAddress(page.url));
  return (
    <li class="page-card">
      <Thumbnail host={host} preview={preview} />
      <div class="page-text">
        <h2 dir="auto">
          <a id={`page-${page.id}`} {...link} rel="noreferrer" title={readableAddress(page.url)}>
            <Marked pieces={title} />
          </a>
        </h2>
        <p class="snippet" dir="auto">
          {snippet ? <Marked pieces={snippet} /> : whyUnsaved || summary}
        </p>
        <div class="labels">
          <CardBadges hit={hit} save={save} />
          {tagsOf(page).map((tag) => (
            <button key={tag} class="tag one-line" dir="auto" onClick={() => onTag(tag)}>
              {tag}
            </button>
          ))}
        </div>
        <p class="page-source">
          <SiteIcon host={host} icon={preview?.icon} />
          <bdi class="one-line">{host || t('libraryLocalFile')}</bdi>
          <time title={formatMoment(lastSavedAt(page))}>{formatDay(lastSavedAt(page))}</time>
        </p>
      </div>
      <label class="page-check">
        <input
          type="checkbox"
          aria-label={t('librarySelect', titleOf(page))}
          checked={isSelected}
          onClick={({ shiftKey }) => onSelect(shiftKey)}
        />
      </label>
      <ActionMenu pages={[page]} label={t('libraryActionsFor', titleOf(page))} />
    </li>
  );
}

function Marked({ pieces }: { pieces: Highlighted }): JSX.Element {
  return <>{pieces.map(({ text, marked }, index) => (marked ? <mark key={index}>{text}</mark> : text))}</>;
}
