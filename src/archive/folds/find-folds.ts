import type { Concealed } from '../../model/archive/snapshot.ts';
import { type Draft, rootOf, rootsOf } from '../draft.ts';
import { drawnParent } from '../drawn-parent.ts';
import { VOID_TAGS } from '../html/serialise.ts';
import { HTML } from '../namespaces.ts';
import type { Parts } from '../unseen/concealed-parts.ts';
import { type StyleProbe, targetOf } from '../unseen/style-probe.ts';
import { controlsIn, isClickable, leadsAway, saysClose, saysOpen } from './controls.ts';
import { type Declared, declaredIn } from './declared-folds.ts';
import { findSlideShows } from './find-slide-shows.ts';
import { type Disclosure, type Folds, HIDDEN_STYLE, openersOf, type Pair, type Placement } from './folds.ts';
import { namingOpeners } from './naming-openers.ts';
import { stylesOpening, UNCUT_STYLE } from './open-style.ts';
import { ownOpenerOf, standingOpeners } from './standing-openers.ts';

/** The last two are in a page that is itself a copy. */
const TAKES_NO_SWITCH = 'summary *, table, thead, tbody, :has([data-sp-switch], [data-sp-for])';
const NOT_A_PANEL = 'html, body, script, style, template, input, option, optgroup, svg *, [data-sp-panel]';

/** What the page's own controls would open, by the surest evidence first. The probe must be at rest. */
export function findFolds(concealed: Parts, secrets: Parts, draft: Draft, probe: StyleProbe): Folds {
  const disclosureOf = ([opener, panel, ...others]: Pair, alike?: Element): Disclosure => {
    const covers = probe.styleOf(panel).position === 'fixed' || panel.matches('dialog, [role=dialog], [popover]');
    const leadsThere =
      !covers && rootOf(panel) === draft.document && panel.contains(targetOf(opener)) && !isNear(opener, panel);
    return {
      opener,
      panel,
      by: leadsThere ? 'link' : 'switch',
      isOpen: false,
      changes: new Map([panel, ...others].flatMap((part) => [...stylesOpening(part, opener, concealed, probe, alike)])),
      closers: covers ? controlsIn(panel, probe).filter(saysClose) : [],
    };
  };
  // A carousel's dots may be marked up as tabs. Its row must move, and not its slides be hidden.
  const isInRow = ({ panel, tabList }: Declared): boolean =>
    tabList !== undefined && draft.live.get(panel)?.place !== undefined;
  const declared = rootsOf(draft)
    .flatMap(declaredIn)
    .filter((one) => !isInRow(one));
  const disclosures = declaredDisclosures(declared, concealed, disclosureOf);
  const taken = new Set(disclosures.map(({ opener }) => opener));
  const opened = new Set(disclosures.flatMap(({ changes }) => [...changes.keys()]));
  const closedParts = (): Element[] =>
    [...concealed]
      .filter(([part, how]) => !opened.has(part) && !secrets.has(part) && isWorthOpening(part, how, concealed))
      .map(([part]) => part);
  const add = (found: Disclosure[]): void => {
    disclosures.push(...found);
    for (const { opener, changes } of found) {
      taken.add(opener);
      for (const part of changes.keys()) opened.add(part);
    }
  };

  const slideShows = findSlideShows(closedParts(), taken, concealed, draft, probe);
  for (const show of slideShows) for (const part of show.opened.keys()) opened.add(part);
  const named = namingOpeners(new Set(closedParts()), draft, probe).filter(([opener]) => !taken.has(opener));
  add(named.map((pair) => disclosureOf(pair)));
  const cutBoxes = [...draft.live.keys()].filter(
    (box) => draft.live.get(box)?.cuts && box.isConnected && !opened.has(box),
  );
  add(
    cutBoxOpeners(cutBoxes, taken, concealed, probe).map((pair) => ({
      ...disclosureOf(pair),
      changes: new Map(pair.slice(1).map((box) => [box, UNCUT_STYLE])),
    })),
  );
  for (const part of closedParts()) {
    const opener = ownOpenerOf(part, concealed.get(part) as Concealed, probe);
    if (opener) add([disclosureOf([opener, part])]);
  }
  const standing = closedParts().filter((part) => concealed.get(part)?.how !== 'cut' && !isClickable(part, probe));
  add(standingOpeners(standing, taken, concealed, probe).map((pair) => disclosureOf(pair)));

  const controls = [...openersOf({ disclosures, slideShows }), ...disclosures.flatMap(({ closers }) => closers)];
  return {
    disclosures,
    slideShows,
    placements: new Map(controls.map((control) => [control, placementOf(control, probe)])),
  };
}

function declaredDisclosures(
  all: Declared[],
  concealed: Parts,
  disclosureOf: (pair: Pair, alike?: Element) => Disclosure,
): Disclosure[] {
  const usable = all.filter(
    ({ opener, panel, isNative }) => isNative || (!opener.matches(TAKES_NO_SWITCH) && !panel.matches(NOT_A_PANEL)),
  );
  const isOpen = ({ opener, panel }: Declared): boolean =>
    concealed.get(panel)?.scope !== 'box' &&
    !(opener.matches('[aria-expanded=false]') && disclosureOf([opener, panel]).changes.size > 0);
  const shown = Map.groupBy(usable.filter(isOpen), ({ tabList }) => tabList);
  return usable.flatMap((declared): Disclosure[] => {
    const { opener, panel, tabList, toggles } = declared;
    const chosen = tabList ? (shown.get(tabList) ?? []) : [];
    // Tabs that show more than one tab's panels at once are no set of alternatives.
    if (new Set(chosen.map((tab) => tab.opener)).size > 1) return [];
    const disclosure: Disclosure = {
      ...disclosureOf([opener, panel], chosen[0]?.panel),
      tabList,
      by: wayOf(declared),
    };
    if (!isOpen(declared)) return [disclosure];
    // An opener that says "closed" of a panel that shows has cut it short, or means another.
    const closes = toggles && disclosure.by === 'switch' && (tabList || !opener.matches('[aria-expanded=false]'));
    return closes ? [{ ...disclosure, isOpen: true, changes: new Map([[panel, HIDDEN_STYLE]]) }] : [];
  });
}

function wayOf({ opener, isNative }: Declared): Disclosure['by'] {
  if (isNative) return 'browser';
  return leadsAway(opener) ? 'hover' : 'switch';
}

/** "Read more" stands beside the box that it unfolds, or at its end. */
function cutBoxOpeners(boxes: Element[], taken: Set<Element>, concealed: Parts, probe: StyleProbe): Pair[] {
  const beside = standingOpeners(boxes, taken, concealed, probe).filter(
    ([opener, box]) =>
      (saysOpen(opener) && !opener.textContent.trim().endsWith('?')) ||
      box.compareDocumentPosition(opener) === Node.DOCUMENT_POSITION_FOLLOWING,
  );
  const paired = new Set(beside.flat());
  const inside = boxes
    .filter((box) => !paired.has(box))
    .flatMap((box): Pair[] => {
      const last = box.lastElementChild;
      const opener =
        last && !concealed.has(last) && last.childElementCount <= 2 && controlsIn(last, probe).find(saysOpen);
      return opener && !taken.has(opener) ? [[opener, box]] : [];
    });
  return [...beside, ...inside];
}

/** A part that is concealed in its own right, and has something to show. */
function isWorthOpening(part: Element, { how }: Concealed, concealed: Parts): boolean {
  const isInherited = how === 'invisible' && concealed.get(drawnParent(part) as Element)?.how === 'invisible';
  const hasContent = (): boolean =>
    /\S/.test(part.textContent) || part.matches('img, iframe, :has(img, iframe), [style*="url("]');
  return !isInherited && !part.matches(NOT_A_PANEL) && hasContent();
}

function isNear(opener: Element, panel: Element): boolean {
  return panel.parentElement?.contains(opener) === true && panel.parentElement.childElementCount <= 3;
}

function placementOf(control: Element, probe: StyleProbe): Placement {
  if (control.namespaceURI !== HTML || control.shadowRoot || VOID_TAGS.test(control.localName)) return 'anchored';
  const { position, display } = probe.styleOf(control);
  if (position !== 'static' && display !== 'contents') return 'inside';
  // Positioning the control would move what is positioned inside it.
  const holdsPositioned = [control, ...control.querySelectorAll('*')].some((inner) =>
    [undefined, '::before', '::after'].some((pseudo) => probe.styleOf(inner, pseudo).position === 'absolute'),
  );
  return holdsPositioned ? 'anchored' : 'positioning';
}
