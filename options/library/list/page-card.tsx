import { Highlighter, History, StickyNote, TriangleAlert } from 'lucide';
import type { JSX } from 'preact';
import { isOpen, type Task } from '../../../src/model/tasks/task.ts';
import { listedVersions } from '../../../src/model/library/library-page.ts';
import {
  hostOf,
  lastSavedAt,
  readableAddress,
  shownVersion,
  tagsOf,
  titleOf,
} from '../../../src/model/library/page-facts.ts';
import { daysLeftInBin } from '../../../src/store/library/bin.ts';
import type { Hit } from '../../../src/store/search/hits.ts';
import type { Highlighted } from '../../../src/store/search/matches.ts';
import { failureInWords } from '../../../src/ui/failure-text.ts';
import { formatDate, formatDay, formatMoment } from '../../../src/ui/format-time.ts';
import { Icon } from '../../../src/ui/icon.tsx';
import { ActionMenu } from '../actions/action-menu.tsx';
import { count, t } from '../../../src/platform/text.ts';
import { readerAddress, webAddress } from '../reader/reader-address.ts';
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
          <Badges hit={hit} save={save} />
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

function Badges({ hit: { page, version }, save }: Pick<Props, 'hit' | 'save'>): JSX.Element {
  const versions = listedVersions(page).length;
  const highlights = page.highlights?.length ?? 0;
  const isWaiting = save !== undefined && isOpen(save);
  return (
    <>
      {page.deletedAt && <span class="badge bad">{count('libraryDaysLeft', daysLeftInBin(page.deletedAt))}</span>}
      {!version && (
        <span class={`badge ${isWaiting ? '' : 'warn'}`}>
          {t(isWaiting ? 'libraryWaiting' : 'libraryShelf_unsaved')}
        </span>
      )}
      {version?.status === 'incomplete' && (
        <span class="badge warn">
          <Icon shape={TriangleAlert} size={12} />
          {t('libraryShelf_incomplete')}
        </span>
      )}
      {version?.meta.type && <span class="badge">{t('libraryFormat_pdf')}</span>}
      {version && version.mode !== 'page' && <span class="badge">{t(`libraryMode_${version.mode}`)}</span>}
      {version && versions > 1 && (
        <span class="badge">
          <Icon shape={History} size={12} />
          {version === shownVersion(page)
            ? count('libraryVersionCount', versions)
            : t('libraryInVersionOf', formatDate(version.meta.savedAt))}
        </span>
      )}
      {highlights > 0 && (
        <span class="badge">
          <Icon shape={Highlighter} size={12} />
          {count('libraryHighlightCount', highlights)}
        </span>
      )}
      {page.notes.length > 0 && (
        <span class="badge">
          <Icon shape={StickyNote} size={12} />
          {t('libraryHasNote')}
        </span>
      )}
    </>
  );
}

function Marked({ pieces }: { pieces: Highlighted }): JSX.Element {
  return <>{pieces.map(({ text, marked }, index) => (marked ? <mark key={index}>{text}</mark> : text))}</>;
}
