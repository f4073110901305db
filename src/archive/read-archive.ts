import { collapseSpace, joinedAcrossLines } from '../extract/text.ts';
import type { Archive } from '../model/archive/archive.ts';
import type { Asset } from '../model/archive/asset.ts';
import type { TextPassage } from '../model/automatic/comparison.ts';
import { tokensIn } from './asset-tokens.ts';
import { bodyOfDataUrl } from './data-url.ts';
import { noiseDetector } from './noise/noise-detector.ts';
import { setGists } from './noise/gists.ts';
import { boxFinder, isGapBetween } from './word-gaps.ts';
import { oneOf } from './one-of.ts';

const UNREAD = /^(head|script|style|title|desc|select|rt|rp|stillpage-(source|notes?))$/;
const IN_LINE = oneOf(`
  a abbr b bdi bdo cite code del dfn em font i ins kbd mark q rb ruby s samp small span strong sub sup time u
  var wbr
`);
const BLOCK = oneOf(`
  address article aside blockquote body caption d[dlt] details div figcaption figure footer form h[1-6r]
  header li main nav [ou]l p pre section summary table tr
`);
/** Elements whose name becomes a property of the document or their form, as `<img name=body>` does. */
const NAMED =
  ':is(form, iframe, img)[name], :is(button, fieldset, img, input, output, select, textarea):is(form *, [form])';

export interface Picture extends Pick<Asset, 'body' | 'served'> {
  kind: 'picture';
  /** Its description. */
  text: string;
}

export interface ArchiveText {
  /** All of the text, with that of frames and components. */
  paragraphs: string[];
  /** What the page is about, in order: without its menus, sidebars and adverts. */
  main: (TextPassage | Picture)[];
}

/** Some of a page's passages, and the text of the one that is being read. */
interface PassageList {
  passages: ArchiveText['main'];
  line: string;
}

/** What a reader finds in an archive. */
export async function readArchive({ html, assets, meta }: Omit<Archive, 'problems'>): Promise<ArchiveText> {
  const frameFiles = new Map<string, string>();
  for (const [token, { body }] of assets) if (body.type === 'text/html') frameFiles.set(token, await body.text());
  const page = parse(html);
  const isNoise = noiseDetector(page, URL.parse(meta.url)?.hostname);
  const article = articleIn(page);

  const [whole, onPage, inArticle] = [emptyList(), emptyList(), emptyList()];
  const isBox = boxFinder(page);
  /** The text that the next would run on from. */
  let textBefore: Text | undefined;

  function read(parent: Node, lists: PassageList[], kind: TextPassage['kind']): void {
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (node instanceof Text) readText(node, lists);
      else if (node instanceof Element && !UNREAD.test(node.localName)) readElement(node, lists, kind);
    }
  }

  function readText(node: Text, lists: PassageList[]): void {
    const gap = textBefore && isGapBetween(textBefore, node, isBox) ? ' ' : '';
    for (const list of lists) list.line += gap + node.data;
    textBefore = node;
  }

  function readElement(element: Element, outer: PassageList[], outerKind: TextPassage['kind']): void {
    const tag = element.localName;
    const frame = tag === 'iframe' ? frameIn(element, frameFiles) : undefined;
    let lists = element === article ? [whole, onPage, inArticle] : outer;
    if (lists.length > 1 && isNoise(element, frame)) lists = [whole];
    const kind = kindOf(tag) ?? outerKind;
    for (const list of lists) leaveGap(list, tag, outerKind);
    for (const picture of picturesOf(element, assets)) for (const list of lists) list.passages.push(picture);
    if (!IN_LINE.test(tag)) textBefore = undefined;
    read(frame ?? shadowRootIn(element) ?? element, lists, kind);
    if (!IN_LINE.test(tag)) textBefore = undefined;
    for (const list of lists) leaveGap(list, tag, kind);
  }

  read(page, [whole, onPage], 'text');
  const content = lengthOf(inArticle) * 2 > lengthOf(onPage) ? inArticle : onPage;
  const main = lengthOf(content) > 0 ? content : whole;
  setGists(textsOf(main), page.documentElement.lang);
  return { paragraphs: textsOf(whole).map(({ text }) => text), main: main.passages };
}

function parse(html: string): Document {
  const page = new DOMParser().parseFromString(html.replace(/^\uFEFF/, ''), 'text/html');
  unname(Document.prototype.querySelectorAll.call(page, NAMED));
  return page;
}

/** A document and a form have their named parts as properties, which would hide those that are read here. */
function unname(elements: NodeListOf<Element>): void {
  for (const element of elements)
    for (const name of ['name', 'id']) Element.prototype.removeAttribute.call(element, name);
}

const emptyList = (): PassageList => ({ passages: [], line: '' });
const textsOf = ({ passages }: PassageList): TextPassage[] => passages.filter((passage) => passage.kind !== 'picture');
const lengthOf = (list: PassageList): number => textsOf(list).reduce((sum, { text }) => sum + text.length, 0);

function kindOf(tag: string): TextPassage['kind'] | undefined {
  if (/^h[1-6]$/.test(tag)) return 'heading';
  return /^(li|dd|tr)$/.test(tag) ? 'item' : undefined;
}

/** The edge of a block ends a passage, and that of any other box a word. */
function leaveGap(list: PassageList, tag: string, kind: TextPassage['kind']): void {
  if (IN_LINE.test(tag)) return;
  list.line += ' ';
  if (!BLOCK.test(tag)) return;
  const text = collapseSpace(joinedAcrossLines(list.line));
  if (text) list.passages.push({ kind, text, gist: text });
  list.line = '';
}

/** The part that the page itself calls its content. */
function articleIn(page: Document): Element | null {
  const articles = page.querySelectorAll('article');
  return page.querySelector('main, [role=main]') ?? (articles.length === 1 ? articles.item(0) : null);
}

function shadowRootIn(element: Element): DocumentFragment | undefined {
  if (!(element instanceof HTMLTemplateElement && element.hasAttribute('shadowrootmode'))) return undefined;
  unname(element.content.querySelectorAll(NAMED));
  return element.content;
}

function frameIn(frame: Element, files: Map<string, string>): HTMLElement {
  return parse(frame.getAttribute('srcdoc') ?? files.get(frame.getAttribute('src') ?? '') ?? '').body;
}

function picturesOf(element: Element, assets: Archive['assets']): Picture[] {
  if (!element.hasAttributes() || element.localName === 'iframe') return [];
  const files = ['src', 'srcset', 'poster', 'style'].flatMap((name): Pick<Asset, 'body' | 'served'>[] => {
    const value = element.getAttribute(name);
    if (!value?.includes('data:')) return [];
    // A small picture stays in the markup.
    const body = value.startsWith('data:image/') ? bodyOfDataUrl(value) : undefined;
    return body ? [{ body }] : tokensIn(value).flatMap((token) => assets.get(token) ?? []);
  });
  const text = collapseSpace(element.getAttribute('alt') ?? '');
  return files.map(({ body, served }) => ({ kind: 'picture', text, body, served }));
}
