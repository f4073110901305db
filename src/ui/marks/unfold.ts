import { drawnAround, drawnParent } from '../../archive/drawn-parent.ts';

/** The elements that a node is drawn in, the nearest first, through slots, shadow roots and frames. */
export function holdersOf(node: Node): Element[] {
  const parent = drawnParent(node as Element);
  const frame = node.ownerDocument?.defaultView?.frameElement;
  return [...(parent ? drawnAround(parent) : []), ...(frame ? [frame, ...holdersOf(frame)] : [])];
}

/** Opens what the browser's own search would: `details`, and parts that are hidden until found. */
export function unfoldAround(node: Node): void {
  let inner = node;
  for (const element of holdersOf(node)) {
    if (element.matches('details') && inner !== element.querySelector(':scope > summary'))
      element.toggleAttribute('open', true);
    if (element.matches('[hidden=until-found i]')) element.removeAttribute('hidden');
    inner = element;
  }
}
