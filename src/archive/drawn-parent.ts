/** The parent in the tree that is drawn. It takes an element of any window, and a form whose controls hide its properties. */
export function drawnParent(element: Element): Element | null {
  const parent = element.assignedSlot ?? Reflect.get(Node.prototype, 'parentNode', element);
  if (parent?.nodeType === Node.DOCUMENT_FRAGMENT_NODE) return (parent as Partial<ShadowRoot>).host ?? null;
  return parent?.nodeType === Node.DOCUMENT_NODE ? null : (parent as Element | null);
}

/** Whether an element is one of some, or is drawn within one. */
export function isWithin(element: Element, roots: ReadonlySet<Node>): boolean {
  for (let at: Element | null = element; at && roots.size > 0; at = drawnParent(at)) if (roots.has(at)) return true;
  return false;
}

/** The children in the tree that is drawn: a shadow root's in the place of its host's, and a slot's assigned ones. */
export function drawnChildren(element: Element, shadowRoot = element.shadowRoot): Node[] {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  if (assigned.length > 0) return assigned;
  const children: Node[] = [];
  for (let node = read(shadowRoot ?? element, 'firstChild'); node; node = read(node, 'nextSibling'))
    children.push(node);
  return children;
}

/** An element and all that is drawn within it, in order. */
export function drawnWithin(element: Element, found: Element[] = []): Element[] {
  found.push(element);
  for (const child of drawnChildren(element)) if (child instanceof Element) drawnWithin(child, found);
  return found;
}

/** An element and those that it is drawn within, the nearest first. */
export function drawnAround(element: Element): Element[] {
  const found: Element[] = [];
  for (let at: Element | null = element; at; at = drawnParent(at)) found.push(at);
  return found;
}

function read(node: Node, key: 'firstChild' | 'nextSibling'): Node | null {
  return node instanceof HTMLFormElement ? Reflect.get(Node.prototype, key, node) : node[key];
}
