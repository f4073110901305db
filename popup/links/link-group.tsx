import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ChapterLink } from '../../src/model/series/series.ts';
import { count, t } from '../../src/platform/text.ts';
import type { ShownGroup } from './choice.ts';

/** Thousands of rows take seconds to draw. */
const ROWS_AT_ONCE = 200;
const ROWS_IN_VIEW = 8;

interface Props {
  group: ShownGroup;
  startsOpen: boolean;
  ticked: Set<string>;
  saved: Set<string>;
  onTick: (links: ChapterLink[], on: boolean) => void;
  /** For search results: shows one's chapters. */
  onOpen?: (url: string) => void;
}

export function LinkGroup({
  group: { links, role },
  startsOpen,
  ticked,
  saved,
  onTick,
  onOpen,
}: Props): JSX.Element | null {
  const [toggled, setToggled] = useState<boolean>();
  const [[start, end], setRange] = useState(() => firstRange(links, saved));
  if (links.length === 0) return null;
  const [earlier, later] = [Math.min(start, ROWS_AT_ONCE), Math.min(links.length - end, ROWS_AT_ONCE)];
  const isOpen = toggled ?? startsOpen;
  const name = count(role === 'others' ? 'linksOthers' : 'linksGroup', links.length);
  const ticks = links.filter(({ url }) => ticked.has(url)).length;
  return (
    <div role="group" aria-label={name}>
      <div class="link-row group-head">
        <label>
          <input
            type="checkbox"
            checked={ticks === links.length}
            indeterminate={ticks > 0 && ticks < links.length}
            onChange={() => onTick(links, ticks === 0)}
          />
          <b>{name}</b>
          {!isOpen && (
            <span class="one-line muted">
              {links
                .slice(0, 4)
                .map(({ title }) => title)
                .join(', ')}
            </span>
          )}
        </label>
        <button class="link small" aria-expanded={isOpen} onClick={() => setToggled(!isOpen)}>
          {t(isOpen ? 'linksHide' : 'linksShow')}
        </button>
      </div>
      {isOpen && earlier > 0 && (
        <More label={t('linksEarlier', earlier)} onClick={() => setRange([start - earlier, end])} />
      )}
      {isOpen &&
        links.slice(start, end).map((link) => (
          <div key={link.url} class={link.under ? 'link-row part' : 'link-row'}>
            <label title={`${link.title}\n${link.url}`}>
              <input
                type="checkbox"
                checked={ticked.has(link.url)}
                onChange={({ currentTarget }) => onTick([link], currentTarget.checked)}
              />
              <bdi class="one-line">{link.title}</bdi>
              {saved.has(link.url) && <span class="good small">{t('linksSaved')}</span>}
            </label>
            {onOpen && (
              <button
                class="link small"
                aria-label={t('linksOpenResultOf', link.title)}
                onClick={() => onOpen(link.url)}
              >
                {t('linksOpenResult')}
              </button>
            )}
          </div>
        ))}
      {isOpen && later > 0 && <More label={t('linksLater', later)} onClick={() => setRange([start, end + later])} />}
    </div>
  );
}

/** A long list opens where its new chapters begin. */
function firstRange(links: ChapterLink[], saved: Set<string>): [start: number, end: number] {
  const firstNew = links.findIndex(({ url }) => !saved.has(url));
  const start = firstNew < ROWS_IN_VIEW ? 0 : firstNew - 2;
  return [start, start + ROWS_AT_ONCE];
}

function More({ label, onClick }: { label: string; onClick: () => void }): JSX.Element {
  return (
    <div class="link-row">
      <button class="link small" onClick={onClick}>
        {label}
      </button>
    </div>
  );
}
