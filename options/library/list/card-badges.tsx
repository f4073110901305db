import { Bookmark, CornerDownRight, Highlighter, History, type IconNode, StickyNote, TriangleAlert } from 'lucide';
import type { JSX } from 'preact';
import type { Page, Version } from '../../../src/model/library/library-page.ts';
import { addedBeforeSaving, hostOf, readableAddress, redirectOf } from '../../../src/model/library/page-facts.ts';
import { listedVersions, shownVersion } from '../../../src/model/library/versions.ts';
import { isOpen, type Task } from '../../../src/model/tasks/task.ts';
import { count, t } from '../../../src/platform/text.ts';
import { daysLeftInBin } from '../../../src/store/library/bin.ts';
import type { Hit } from '../../../src/store/search/hits.ts';
import { formatDate } from '../../../src/ui/format-time.ts';
import { Icon } from '../../../src/ui/icon.tsx';
import { readerAddress } from '../reader/reader-address.ts';

export function CardBadges({ hit: { page, version }, save }: { hit: Hit; save?: Task<'save'> }): JSX.Element {
  const highlights = page.highlights?.length ?? 0;
  const isWaiting = save !== undefined && isOpen(save);
  const [redirect, added] = [redirectOf(page), addedBeforeSaving(page)];
  return (
    <>
      {page.deletedAt && <Badge tone="bad" text={count('libraryDaysLeft', daysLeftInBin(page.deletedAt))} />}
      {!version &&
        (isWaiting ? <Badge text={t('libraryWaiting')} /> : <Badge tone="warn" text={t('libraryShelf_unsaved')} />)}
      {version && <VersionBadges page={page} version={version} />}
      {redirect && <RedirectBadge from={page.url} to={redirect} />}
      {added && <Badge icon={Bookmark} text={t('libraryAddedOn', formatDate(added))} />}
      {highlights > 0 && <Badge icon={Highlighter} text={count('libraryHighlightCount', highlights)} />}
      {page.notes.length > 0 && <Badge icon={StickyNote} text={t('libraryHasNote')} />}
    </>
  );
}

function VersionBadges({ page, version }: { page: Page; version: Version }): JSX.Element {
  const amount = listedVersions(page).length;
  const latest = page.versions.at(-1);
  const history =
    version === shownVersion(page)
      ? amount > 1 && count('libraryVersionCount', amount)
      : t('libraryInVersionOf', formatDate(version.meta.savedAt));
  return (
    <>
      {version.status === 'incomplete' && <Badge tone="warn" icon={TriangleAlert} text={faultOf(version)} />}
      {latest?.standIn && !version.standIn && (
        <a class="badge warn" href={readerAddress(latest.id)}>
          <Icon shape={TriangleAlert} size={12} />
          <span class="one-line">{t('libraryLaterStandIn')}</span>
        </a>
      )}
      {version.meta.type && <Badge text={t('libraryFormat_pdf')} />}
      {version.mode !== 'page' && <Badge text={t(`libraryMode_${version.mode}`)} />}
      {history && <Badge icon={History} text={history} />}
    </>
  );
}

/** A card has room for the other site's name, or for the path on the same site. */
function RedirectBadge({ from, to }: { from: string; to: string }): JSX.Element {
  const [host, address] = [hostOf({ url: to }), readableAddress(to)];
  const path = address.slice(host.length);
  const place = host === hostOf({ url: from }) && path !== '/' ? path : host;
  return <Badge icon={CornerDownRight} text={t('libraryLeadsTo', `\u2066${place}\u2069`)} />;
}

/** For a version that is not whole. */
export function faultOf({ standIn }: Version): string {
  return t(standIn ? 'libraryStandIn' : 'libraryShelf_incomplete');
}

function Badge({ icon, text, tone = '' }: { icon?: IconNode; text: string; tone?: '' | 'warn' | 'bad' }): JSX.Element {
  return (
    <span class={`badge ${tone}`}>
      {icon && <Icon shape={icon} size={12} />}
      <span class="one-line">{text}</span>
    </span>
  );
}
