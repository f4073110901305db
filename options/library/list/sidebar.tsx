import { BookOpen, CloudOff, HardDrive, Hash, Inbox, LibraryBig, PanelLeft } from 'lucide';
import { Pencil, StickyNote, Trash2, TriangleAlert } from 'lucide';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Page } from '../../../src/model/library/library-page.ts';
import { shownVersion } from '../../../src/model/library/versions.ts';
import { formatNumber, t } from '../../../src/platform/text.ts';
import { formatBytes } from '../../../src/ui/format-bytes.ts';
import { Icon } from '../../../src/ui/icon.tsx';
import { compareNames, type FixedShelf, type Group, type Shelf } from './catalogue.ts';
import { useScreen } from '../screen.ts';
import { SiteIcon } from './site-icon.tsx';
import { RenameTagDialog } from '../actions/tag-dialogs.tsx';
import { usePreview } from './use-preview.ts';
import './sidebar.css';

const ICONS = {
  all: LibraryBig,
  notes: StickyNote,
  untagged: Inbox,
  incomplete: TriangleAlert,
  unsaved: CloudOff,
  bin: Trash2,
} satisfies Record<FixedShelf, unknown>;
const GROUPS: Group[] = ['tag', 'series', 'site'];
const LINES_AT_FIRST = 8;
const MORE_LINES = 100;

interface Props {
  shelf: Shelf;
  onChoose: (shelf: Shelf) => void;
}

/** In a narrow window the sidebar is a drawer, which this opens. */
export function SidebarButton(): JSX.Element {
  return (
    <button class="quiet sidebar-button" popovertarget="shelves" aria-label={t('libraryShelves')}>
      <Icon shape={PanelLeft} size={20} />
    </button>
  );
}

export function Sidebar({ shelf, onChoose }: Props): JSX.Element {
  const { catalogue } = useScreen();
  const drawer = useRef<HTMLElement>(null);
  const [room, setRoom] = useState<number>();
  useEffect(() => void navigator.storage.estimate().then(({ usage }) => setRoom(usage)), [catalogue]);
  const choose = (chosen: Shelf): void => {
    drawer.current?.hidePopover();
    onChoose(chosen);
    scrollTo(0, 0);
  };
  const kinds = (Object.keys(ICONS) as FixedShelf[]).filter(
    (kind) => kind !== 'unsaved' || catalogue?.unsaved.length || shelf.kind === kind,
  );
  return (
    <nav id="shelves" ref={drawer} class="sidebar" popover="auto" aria-label={t('libraryShelves')}>
      <div class="shelves">
        {kinds.map((kind) => (
          <ShelfLine key={kind} own={{ kind }} pages={catalogue?.[kind] ?? []} shelf={shelf} onChoose={choose}>
            <Icon shape={ICONS[kind]} />
          </ShelfLine>
        ))}
        {catalogue &&
          GROUPS.map((kind) => (
            <ShelfGroup key={kind} kind={kind} shelves={catalogue[kind]} shelf={shelf} onChoose={choose} />
          ))}
      </div>
      <p class="row small muted room">
        <Icon shape={HardDrive} />
        {room !== undefined && t('libraryRoom', formatBytes(room))}
      </p>
    </nav>
  );
}

/** Shows the shelves with the most pages, and a button for the others. */
function ShelfGroup({
  kind,
  shelves,
  ...choice
}: Props & { kind: Group; shelves: Map<string, Page[]> }): JSX.Element | null {
  const [most, setMost] = useState(LINES_AT_FIRST);
  const lines = useMemo(
    () =>
      [...shelves].sort(
        ([name, pages], [otherName, others]) => others.length - pages.length || compareNames(name, otherName),
      ),
    [shelves],
  );
  if (lines.length === 0) return null;
  const isChosen = (name: string): boolean => choice.shelf.kind === kind && choice.shelf.name === name;
  return (
    <details open>
      <summary>{t(`libraryGroup_${kind}`)}</summary>
      {lines
        .filter(([name], place) => place < most || isChosen(name))
        .map(([name, pages], place) => (
          <ShelfLine key={name} own={{ kind, name }} pages={pages} {...choice}>
            {kind === 'site' ? (
              <IconOfSite host={name} pages={pages} draws={place < LINES_AT_FIRST} />
            ) : (
              <Icon shape={kind === 'tag' ? Hash : BookOpen} />
            )}
          </ShelfLine>
        ))}
      {lines.length > most && (
        <button class="quiet small more-shelves" onClick={() => setMost(most * 2 + MORE_LINES)}>
          {t('libraryMoreShelves', lines.length - most)}
        </button>
      )}
    </details>
  );
}

/** Only the first sites have a missing preview drawn for their icon. Drawing them all would hold up the cards. */
function IconOfSite({ host, pages, draws }: { host: string; pages: Page[]; draws: boolean }): JSX.Element {
  const saved = pages.find(({ versions }) => versions.length > 0);
  return <SiteIcon host={host} icon={usePreview(saved && shownVersion(saved)?.id, { draws })?.icon} />;
}

function ShelfLine(props: Props & { own: Shelf; pages: Page[]; children: ComponentChildren }): JSX.Element {
  const { own, pages, shelf, onChoose, children } = props;
  const { showDialog } = useScreen();
  const isChosen = own.kind === shelf.kind && own.name === shelf.name;
  const followRename = (name?: string): void => {
    if (isChosen) onChoose(name ? { kind: 'tag', name } : { kind: 'all' });
  };
  return (
    <div class="shelf">
      <button class="quiet" aria-current={isChosen} onClick={() => onChoose(own)}>
        {children}
        <bdi class="grow one-line">{shelfName(own)}</bdi>
        {pages.length > 0 && <span class="count">{formatNumber(pages.length)}</span>}
      </button>
      {own.kind === 'tag' && (
        <button
          class="quiet rename"
          aria-label={t('libraryRenameTag', own.name)}
          onClick={() => showDialog(<RenameTagDialog tag={own.name} onRenamed={followRename} />)}
        >
          <Icon shape={Pencil} size={14} />
        </button>
      )}
    </div>
  );
}

export function shelfName({ kind, name }: Shelf): string {
  return name ?? t(`libraryShelf_${kind as FixedShelf}`);
}
