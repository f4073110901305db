import type { Archive } from '../../model/archive/archive.ts';

export type Root = Document | ShadowRoot;

/** Elements whose name becomes a property of the document or their form, as `<img name=body>` does. */
const NAMED =
  ':is(form, iframe, img)[name], :is(button, fieldset, img, input, output, select, textarea):is(form *, [form])';

/** A copy as inert documents, in which nothing is laid out or loaded. */
export interface ParsedCopy {
  page: Document;
  /** The document that an iframe shows. */
  frameIn(frame: Element): Document;
  /** The element that a node stands in, which may be the host of its shadow root or the iframe of its document. */
  parentOf(node: Node): Element | undefined;
}

export async function parseCopy({ html, assets }: Pick<Archive, 'html' | 'assets'>): Promise<ParsedCopy> {
  const files = new Map<string, string>();
  for (const [token, { body }] of assets) if (body.type === 'text/html') files.set(token, await body.text());
  const frames = new Map<Element, Document>();
  const owners = new Map<Node, Element>();

  function parseFrame(frame: Element): Document {
    const framed = parse(frame.getAttribute('srcdoc') ?? files.get(frame.getAttribute('src') ?? '') ?? '');
    owners.set(framed, frame);
    return framed;
  }

  function parentOf({ parentElement, parentNode }: Node): Element | undefined {
    if (parentElement || !parentNode) return parentElement ?? undefined;
    return parentNode instanceof ShadowRoot ? parentNode.host : owners.get(parentNode);
  }

  return { page: parse(html), frameIn: (frame) => frames.getOrInsertComputed(frame, parseFrame), parentOf };
}

/** A closed shadow root shows what an open one does, but hides its elements. */
export function withOpenRoots(html: string): string {
  return html.replace(/<template shadowrootmode="?closed"?/g, '<template shadowrootmode=open');
}

function parse(html: string): Document {
  // "Unsafe" means only that nothing is sanitised. Unlike DOMParser, it attaches shadow roots.
  const page = Document.parseHTMLUnsafe(withOpenRoots(html.replace(/^\uFEFF/, '')));
  unname(Document.prototype.querySelectorAll.call(page, NAMED));
  return page;
}

/** The element's shadow root, ready to be read. */
export function shadowRootIn({ shadowRoot }: Element): ShadowRoot | undefined {
  if (shadowRoot) unname(shadowRoot.querySelectorAll(NAMED));
  return shadowRoot ?? undefined;
}

/** A document and a form have their named parts as properties, which would hide those that are read here. */
function unname(elements: NodeListOf<Element>): void {
  for (const element of elements)
    for (const name of ['name', 'id']) Element.prototype.removeAttribute.call(element, name);
}

/** Every element of a copy, with those in its shadow roots and frames. */
export function elementsOf(copy: ParsedCopy, root: Root = copy.page): Element[] {
  return Array.from(root.querySelectorAll('*')).flatMap((element) => {
    const inner = element.localName === 'iframe' ? copy.frameIn(element) : shadowRootIn(element);
    return inner ? [element, ...elementsOf(copy, inner)] : element;
  });
}
