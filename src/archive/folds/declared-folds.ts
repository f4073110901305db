import type { Root } from '../draft.ts';
import { targetOf } from '../unseen/style-probe.ts';

/** An element that a script or the browser made open another, as the markup declares it. */
export interface Declared {
  opener: Element;
  panel: Element;
  tabList?: Element;
  /** The markup says that it also closes. `aria-controls` alone may name what it scrolls, sorts or plays. */
  toggles: boolean;
  isNative: boolean;
}

const toggling = (...kinds: string[]): string =>
  kinds.map((kind) => `[data-bs-toggle=${kind}], [data-toggle=${kind}]`).join();
const TABS = `[role=tab], ${toggling('tab', 'pill', 'list')}`;
const TOGGLES = `[aria-expanded], ${toggling('collapse')}, ${TABS}`;
const NATIVE = ['popovertarget', 'commandfor', 'interestfor'];
export const DECLARED_OPENERS = `[aria-controls], [aria-haspopup], ${toggling('modal', 'dropdown', 'offcanvas')}, ${TOGGLES}`;
/** These open by themselves, or take text. */
const NOT_OPENERS = 'input:not([type=button]), select, textarea, summary, [role=combobox]';

export function declaredIn(root: Root): Declared[] {
  return [...root.querySelectorAll([DECLARED_OPENERS, ...NATIVE.map((name) => `[${name}]`)].join())].flatMap(
    (opener): Declared | Declared[] => {
      const native = NATIVE.map((name) => root.getElementById(opener.getAttribute(name) ?? '')).find(Boolean);
      if (native) return { opener, panel: native, toggles: false, isNative: true };
      if (opener.matches(NOT_OPENERS)) return [];
      const tabList = opener.matches(TABS)
        ? (opener.closest('[role=tablist], .nav, ul') ?? opener.parentElement ?? undefined)
        : undefined;
      return panelsOf(opener, root)
        .filter((panel) => !panel.contains(opener))
        .map((panel) => ({ opener, panel, tabList, toggles: opener.matches(TOGGLES), isNative: false }));
    },
  );
}

function panelsOf(opener: Element, root: Root): Element[] {
  const ids = opener.getAttribute('aria-controls')?.split(/\s+/) ?? [];
  const controlled = ids.map((id) => root.getElementById(id)).filter((panel) => panel !== null);
  if (controlled.length > 0) return controlled;

  const target = ['data-bs-target', 'data-target'].map((name) => opener.getAttribute(name)).find(Boolean);
  const targeted = target && /^[#.][a-z_][\w-]*$/i.test(target) ? [...root.querySelectorAll(target)] : [];
  if (targeted.length > 0) return targeted;

  const named =
    targetOf(opener) ?? (opener.id ? root.querySelector(`[aria-labelledby="${CSS.escape(opener.id)}"]`) : null);
  // With no name, the panel is what follows the opener or the heading around it.
  const following =
    opener.nextElementSibling ?? opener.parentElement?.closest('h1, h2, h3, h4, h5, h6, dt')?.nextElementSibling;
  const opensFollowing =
    opener.matches(`[aria-expanded], [aria-haspopup], ${toggling('dropdown')}`) && !opener.matches(TABS);
  const panel = named ?? (opensFollowing ? following : panelInSamePlace(opener));
  return panel ? [panel] : [];
}

/** Tabs that name nothing have their panels in the same order, close by. */
function panelInSamePlace(tab: Element): Element | undefined {
  const list = tab.matches('[role=tab]') ? tab.closest('[role=tablist]') : null;
  const tabs = [...(list?.querySelectorAll('[role=tab]') ?? [])];
  const [first] = [list?.parentElement, list?.parentElement?.parentElement].flatMap(
    (box) => box?.querySelector('[role=tabpanel]') ?? [],
  );
  const panels = [...(first?.parentElement?.children ?? [])].filter((panel) => panel.matches('[role=tabpanel]'));
  return panels.length === tabs.length ? panels[tabs.indexOf(tab)] : undefined;
}
