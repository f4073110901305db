/** Pointing at the elements of a copy that a frame shows. They belong to another window, so `instanceof` is of no use. */
import { collapseSpace } from '../../src/extract/text.ts';

/** The element around this one, within the body. */
export function widerThan({ parentElement, parentNode }: Element): Element | undefined {
  const parent = parentElement ?? (parentNode as Partial<ShadowRoot> | null)?.host;
  return parent && parent !== parent.ownerDocument.documentElement ? parent : undefined;
}

function elementsIn(root: ParentNode): Element[] {
  return Array.from(root.querySelectorAll('*')).flatMap((one) =>
    one.shadowRoot ? [one, ...elementsIn(one.shadowRoot)] : one,
  );
}

/** Reports the element under the pointer, and the one that is clicked. A frame and a drawing each count as one. */
export function followPointer(
  copy: Document,
  onPoint: (element?: Element) => void,
  onPick: (element: Element) => void,
): void {
  const frames = elementsIn(copy).filter((one): one is HTMLIFrameElement => one.localName === 'iframe');
  for (const { style } of frames) style.setProperty('pointer-events', 'none', 'important');

  function elementUnder(event: MouseEvent): Element {
    const target = event.composedPath()[0] as Element;
    const { clientX: x, clientY: y } = event;
    const frame = frames.find((one) => {
      const { left, right, top, bottom } = one.getBoundingClientRect();
      return target.contains(one) && left <= x && x <= right && top <= y && y <= bottom;
    });
    return frame ?? target.closest('svg') ?? target;
  }

  copy.addEventListener('pointermove', (event) => onPoint(elementUnder(event)));
  copy.documentElement.addEventListener('pointerleave', () => onPoint());
  // No link is followed, no list opens and no box is ticked.
  copy.addEventListener('mousedown', (event) => event.preventDefault(), true);
  copy.addEventListener(
    'click',
    (event) => {
      event.preventDefault();
      event.stopPropagation();
      onPick(elementUnder(event));
    },
    true,
  );
}

/** The first element that shows these words, with none within it that does. */
export function elementWithText({ body }: Document, typed: string): Element | undefined {
  const wanted = collapseSpace(typed).toLowerCase();
  const showing = elementsIn(body).filter(
    (one) => one.checkVisibility() && collapseSpace(one.textContent).toLowerCase().includes(wanted),
  );
  return showing.find((one, place) => !one.contains(showing[place + 1] ?? null));
}

/** The same element in another document of the same markup. */
export function twinOf(element: Element, other: Document): Element | undefined {
  const { parentElement, parentNode } = element;
  const { host } = (parentNode ?? {}) as Partial<ShadowRoot>;
  if (!parentNode || !(parentElement || host)) return other.documentElement;
  const parent = parentElement ? twinOf(parentElement, other) : host && twinOf(host, other)?.shadowRoot;
  return parent?.children[Array.from(parentNode.children).indexOf(element)];
}

/** Draws a line around elements until the returned function is called. An animation leaves their markup as it is. */
export function outline(elements: (Element | undefined)[], line: string): () => void {
  const drawn = elements.map((one) => one?.animate({ outline: line, outlineOffset: '-1px' }, { fill: 'forwards' }));
  return () => drawn.forEach((animation) => animation?.cancel());
}
