/** Declarations for each of some elements, which beat the page's own. */
export type Styles = Map<Element, string>;

export const HIDDEN_STYLE = 'display:none!important';

/** An opener, and the part or the group of like parts that it seems to open. */
export type Pair = [opener: Element, part: Element, ...likeParts: Element[]];

/** An opener and the part that it shows or hides. */
export interface Disclosure {
  opener: Element;
  panel: Element;
  /** `link`: the opener leads to the panel. `hover`: it leads to another page. `browser`: it works without us. */
  by: 'switch' | 'link' | 'hover' | 'browser';
  isOpen: boolean;
  /** What changes when the opener is used. */
  changes: Styles;
  /** For a tab: the list that it shares with the tabs that it closes. */
  tabList?: Element;
  /** The panel's own buttons that close it, for one that may cover its opener. */
  closers: Element[];
}

/** Siblings that take turns in one place, by dots or tabs, or by arrows. */
export interface SlideShow {
  slides: Element[];
  /** What changes while each stop is chosen. */
  stops: Styles[];
  current: number;
  /** One for each stop, or none. */
  dots: Element[];
  previous?: Element;
  next?: Element;
  /** What brings each concealed slide into view. */
  opened: Styles;
}

/** How a switch can lie over an opener: in it as it is, in it once it is positioned, or anchored to it. */
export type Placement = 'inside' | 'positioning' | 'anchored';

export interface Folds {
  disclosures: Disclosure[];
  slideShows: SlideShow[];
  placements: Map<Element, Placement>;
}

export function noFolds(): Folds {
  return { disclosures: [], slideShows: [], placements: new Map() };
}

export function controlsOf({ dots, previous, next }: Pick<SlideShow, 'dots' | 'previous' | 'next'>): Element[] {
  return [...dots, previous ?? [], next ?? []].flat();
}

export function openersOf({ disclosures, slideShows }: Omit<Folds, 'placements'>): Element[] {
  return [...disclosures.map(({ opener }) => opener), ...slideShows.flatMap(controlsOf)];
}

/** Every fold open at once. */
export function openStyles({ disclosures, slideShows }: Folds): Styles {
  return new Map([
    ...disclosures.flatMap(({ changes }) => [...changes].filter(([, style]) => style !== HIDDEN_STYLE)),
    ...slideShows.flatMap(({ opened }) => [...opened]),
  ]);
}

export function foldsOpenedBy(folds: Folds, canUse: (opener: Element) => boolean): Folds {
  const usable = (arrow?: Element): Element | undefined => (arrow && canUse(arrow) ? arrow : undefined);
  const slideShows = folds.slideShows
    .map((show) => ({
      ...show,
      dots: show.dots.every(canUse) ? show.dots : [],
      previous: usable(show.previous),
      next: usable(show.next),
    }))
    .filter((show) => controlsOf(show).length > 0);
  return { ...folds, slideShows, disclosures: folds.disclosures.filter(({ opener }) => canUse(opener)) };
}

/** The parts that show only after a click, with the given closed `details`. */
export function countFolded(folds: Folds, details: Element[]): number {
  const panels = folds.disclosures.filter(({ isOpen }) => !isOpen).map(({ panel }) => panel);
  const slides = folds.slideShows.flatMap((show) => show.slides.filter((slide) => show.opened.has(slide)));
  const hasContent = (part: Element): boolean => /\S/.test(part.textContent) || part.matches('img, :has(img, iframe)');
  const hasMore = (one: Element): boolean =>
    one.textContent.trim() !== one.querySelector('summary')?.textContent.trim();
  return new Set(
    [...panels, ...slides, ...details.filter(hasMore)].filter((part) => part.isConnected && hasContent(part)),
  ).size;
}
