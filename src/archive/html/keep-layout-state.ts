import english from '../../../_locales/en/copy.json' with { type: 'json' };
import type { LiveElement } from '../../model/archive/snapshot.ts';
import { declarationsIn } from '../css/declarations-of.ts';
import { mayHoldUrl } from '../css/replace-urls.ts';
import { addSheet } from '../css/sheet-owners.ts';
import { addStyle, create, type Draft, rootOf, emptyCopyOf } from '../draft.ts';
import type { Pass } from '../pass.ts';

const TOPMOST = 2_147_483_647;

/** Says in markup and CSS what scripts had arranged: scroll offsets, open dialogs and popovers. */
export const keepLayoutState: Pass = (draft) => {
  let layers = 0;
  for (const [element, { scroll, topLayer, states }] of Array.from(draft.live)) {
    if (!(scroll || topLayer) || !element.isConnected) continue;
    if (scroll) keepScroll(element, scroll, draft);
    if (!topLayer) continue;
    element.setAttribute('data-sp-layer', String(++layers));
    if (topLayer.trapped && rootOf(element) === draft.document) moveToBody(element, draft);
    const css = states?.includes(':modal')
      ? keepModal(element, topLayer, layers, draft)
      : keepPopover(element, topLayer, layers, draft);
    addSheet(draft, rootOf(element), css);
  }
};

/** A pane opens scrolled to its initial target: here an unseen box over the part that showed. */
function keepScroll(pane: Element, { top, left, positioned }: NonNullable<LiveElement['scroll']>, draft: Draft): void {
  addStyle(pane, `scroll-padding:0${positioned ? '' : ';position:relative;inset:auto'}`);
  const box = `position:absolute;top:${top}px;left:${left}px;width:100%;height:100%`;
  // The parser lets a template stand anywhere, even between a table's rows.
  const target = create(draft, 'template', {
    style: `all:initial;${box};visibility:hidden;scroll-initial-target:nearest`,
  });
  (pane === draft.document.documentElement ? draft.document.body : (pane.shadowRoot ?? pane)).append(target);
}

type TopLayer = NonNullable<LiveElement['topLayer']>;

/** No markup opens a modal dialog. This one lies above everything, on a backdrop that closes it when clicked. */
function keepModal(dialog: Element, { backdrop }: TopLayer, layer: number, draft: Draft): string {
  dialog.id ||= `sp-layer-${layer}`;
  const style = backdropStyle(backdrop);
  dialog.after(
    create(draft, 'button', {
      type: 'button',
      commandfor: dialog.id,
      command: 'close',
      'aria-label': english.copyClose,
      style,
    }),
  );
  const self = `[data-sp-layer="${layer}"]`;
  // The layer stands in for the browser's own rules for a modal dialog, so the page's rules beat it.
  return `
    @layer {
      :where(${self}) {
        position: fixed; inset-block: 0;
        max-width: calc(100% - 6px - 2em); max-height: calc(100% - 6px - 2em);
        overflow: auto; visibility: visible;
      }
    }
    ${self} { z-index: ${TOPMOST} !important }
    ${self}:not([open]), ${self}:not([open]) + button { display: none !important }`;
}

/** No markup opens a popover either. This one shows while it is closed, so that its own button hides it. */
function keepPopover(popover: Element, { display, backdrop }: TopLayer, layer: number, draft: Draft): string {
  popover.after(create(draft, 'template', { style: `${backdropStyle(backdrop)};pointer-events:none` }));
  popover.setAttribute('popover', 'manual');
  const self = `[data-sp-layer="${layer}"]`;
  return `
    ${self} { display: ${display} !important; z-index: ${TOPMOST} !important }
    ${self}:popover-open, ${self}:popover-open + template { display: none !important }`;
}

function backdropStyle(backdrop: string): string {
  const declarations = declarationsIn(backdrop).filter((declaration) => !mayHoldUrl(declaration));
  return `all:initial;position:fixed;inset:0;z-index:${TOPMOST - 1};${declarations.join(';')}`;
}

/** Moves an element out from ancestors that would clip or cover it, into boxless copies that selectors still see. */
function moveToBody(element: Element, draft: Draft): void {
  const { document } = draft;
  const ancestors: Element[] = [];
  for (let ancestor = element.parentElement; ancestor && ancestor !== document.body; ancestor = ancestor.parentElement)
    ancestors.push(ancestor);
  const outermost = ancestors.reduce((inner, ancestor) => {
    const copy = emptyCopyOf(draft, ancestor);
    addStyle(copy, 'display:contents!important');
    copy.append(inner);
    return copy;
  }, element);
  document.body.append(outermost);
}
