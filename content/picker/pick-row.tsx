import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Trial, TrialPage } from '../../src/model/rules/picker.ts';
import { picksChannel } from '../../src/platform/picker-channel.ts';
import { count, interfaceLocale, t } from '../../src/platform/text.ts';
import { OwnData } from './own-data.tsx';
import type { Pick } from './picking.ts';

const PARTS_SHOWN = 3;
/** A saved copy has no data attributes, and its frames have no addresses. */
const NOT_IN_COPIES = /\[(data-|src\b)/;

export function PickRow({ pick, onOnlyThis }: { pick: Pick; onOnlyThis: () => void }): JSX.Element {
  const { selector, matches, exact, isSafe, isLarge } = pick;
  const row = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => row.current?.scrollIntoView({ block: 'nearest' }), []);
  return (
    <div ref={row} class="pick small">
      <p class="row">
        <code class="one-line grow" title={selector}>
          {selector}
        </code>
        <span class={matches.length > 1 ? 'warn' : 'muted'}>{count('pickerMatches', matches.length)}</span>
        {exact && (
          <button class="link" onClick={onOnlyThis}>
            {t('pickerOnlyThisOne')}
          </button>
        )}
      </p>
      {isLarge && <div class="warn">{t('pickerLarge')}</div>}
      {!isSafe && <div class="warn">{t('pickerUnsafe')}</div>}
      {isSafe &&
        (NOT_IN_COPIES.test(selector) ? (
          <div class="muted">{t('pickerUntried')}</div>
        ) : (
          <Elsewhere selector={selector} />
        ))}
    </div>
  );
}

/** What else would go, if the selector were stored. */
function Elsewhere({ selector }: { selector: string }): JSX.Element {
  const [trial, setTrial] = useState<Trial | 'failed'>();
  useEffect(() => void picksChannel.call('trial', selector).then(setTrial, () => setTrial('failed')), [selector]);
  if (!trial) return <div class="muted">{t('pickerTrying')}</div>;
  if (trial === 'failed') return <div class="muted">{t('pickerTrialFailed')}</div>;
  const { tried, pages } = trial;
  // Pages that would lose the same parts, such as a menu, share one line, so that those which differ stand out.
  const alike = Map.groupBy(pages, ({ parts }) => JSON.stringify(parts));
  return (
    <OwnData>
      {tried === 0 && t('pickerNoOtherPages')}
      {tried > 0 && pages.length === 0 && count('pickerNothingElse', tried)}
      {pages.length > 0 && count('pickerElsewhere', tried, pages.length)}
      {Array.from(
        alike,
        ([key, [page, ...others]]) => page && <PageParts key={key} page={page} others={others.length} />,
      )}
    </OwnData>
  );
}

/** What would go from a page, and from a number of `others` that have the same parts. */
function PageParts({ page, others }: { page: TrialPage; others: number }): JSX.Element {
  const { title, parts, isLarge } = page;
  const names = parts.slice(0, PARTS_SHOWN).map(partName);
  if (parts.length > PARTS_SHOWN) names.push(count('pickerMoreParts', parts.length - PARTS_SHOWN));
  const list = new Intl.ListFormat(interfaceLocale()).format(names);
  return (
    <div style={{ marginTop: '4px', color: isLarge ? 'var(--warn)' : 'var(--ink)' }}>
      {others > 0 ? count('pickerOnPages', others, title, list) : t('pickerOnPage', title, list)}
      {isLarge && <div>{t('pickerLarge')}</div>}
    </div>
  );
}

function partName({ text, hasPicture }: TrialPage['parts'][number]): string {
  if (hasPicture) return text ? t('pickerNamedPicture', text) : t('pickerPicture');
  return text ? t('pickerQuoted', text) : t('pickerEmptyPart');
}
