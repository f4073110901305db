import { withAssetsInline } from '../data-url.ts';
import { withoutTokens } from '../../model/address/address-tokens.ts';
import type { Snapshot, SnapshotElement, SnapshotNode } from '../../model/archive/snapshot.ts';
import { withoutSampleNumbers } from '../check/sample.ts';
import { addStyle, create, type Draft, type FrameContent, removeAttributes, resolve, retag, select } from '../draft.ts';
import { HTML } from '../namespaces.ts';
import type { Pass, PassContext } from '../pass.ts';
import { snapshotOfMarkup } from '../snapshot-of-markup.ts';

const DEEPEST_FRAME = 10;
/** Chromium opens no address of more than 2 MB, and base64 adds a third. */
const LARGEST_DATA_FRAME = 1_500_000;
const IMAGE_FILE = /\.(svg|png|jpe?g|gif|webp|avif)($|[?#])|^data:image\//i;
const EMPTY: FrameContent = { attribute: 'srcdoc', value: '' };

/** Starts each frame through the passes. An object or embed element becomes the frame or image that it showed. */
export const embedFrames: Pass = async (draft, context) => {
  for (const plugin of select(draft, 'object, embed'))
    if (plugin.isConnected) await replacePlugin(plugin, draft, context);
  for (const frame of select(draft, 'iframe').filter(({ namespaceURI }) => namespaceURI === HTML)) {
    const content = contentOf(frame, draft, context);
    // It is awaited later, unless the save is cancelled first.
    content.catch(() => undefined);
    draft.frames.set(frame, content);
    removeAttributes(frame, 'src', 'srcdoc', 'sandbox', 'allow', 'csp', 'loading', 'credentialless');
  }
};

async function contentOf(frame: Element, draft: Draft, context: PassContext): Promise<FrameContent> {
  const url = resolve(draft, frame.getAttribute('src'));
  const live = draft.live.get(frame);
  const isSeen = live?.size
    ? live.size.every((side) => side > 2)
    : !frame.matches('[hidden], [width="0"], [width="1"], [style*="display:none"], [style*="display: none"]');
  const lack = (reason: 'too-deep' | 'unreadable' | 'still-loading'): FrameContent => {
    context.report({ subject: 'frame', reason, weight: isSeen ? 'lost' : 'note', url });
    return EMPTY;
  };
  if (draft.depth >= DEEPEST_FRAME) return lack('too-deep');

  const captured = draft.snapshot.frames.get(live?.frame ?? '');
  const isUnloaded =
    !draft.snapshot.live || (frame.matches('[loading=lazy i]') && (!captured || captured.url === 'about:blank'));
  const isRemote = url?.startsWith('http') && url !== draft.snapshot.url && !frame.hasAttribute('srcdoc');
  if (url && isUnloaded && (isRemote || url.startsWith('data:text/html'))) {
    const fetched =
      isSeen || draft.snapshot.live
        ? await fetchFrame(url, frame.getAttribute('referrerpolicy'), isSeen, draft, context)
        : undefined;
    return fetched ? written(fetched, draft, context) : EMPTY;
  }
  // Until its server answers, a frame holds an empty document.
  if (isRemote && captured?.url === 'about:blank') return lack('still-loading');
  if (captured) return written(captured, draft, context);
  return isRemote || (live?.frame && isSeen) ? lack('unreadable') : EMPTY;
}

async function fetchFrame(
  url: string,
  referrerPolicy: string | null,
  isSeen: boolean,
  draft: Draft,
  { assets }: PassContext,
): Promise<Snapshot | undefined> {
  const asset = await assets.fetch({
    url,
    kind: 'page',
    from: draft.snapshot,
    referrerPolicy,
    importance: isSeen ? undefined : 'minor',
  });
  if (!asset) return undefined;
  const { decodePage } = await import('../../fetch/decode-page.ts');
  const page = await decodePage(asset.body);
  return snapshotOfMarkup({ ...page, url: asset.url || 'about:blank', referrerPolicy: asset.referrerPolicy });
}

/** A frame in quirks mode gets a data: URL, since srcdoc has no such mode: https://html.spec.whatwg.org/#the-initial-insertion-mode */
async function written(snapshot: Snapshot, parent: Draft, { assets, buildFrame }: PassContext): Promise<FrameContent> {
  const html = await buildFrame(snapshot, parent);
  const file =
    snapshot.mode === 'standards' || /<body>\s*<\/body>/.test(html)
      ? undefined
      : await withAssetsInline(await assets.collect(withoutSampleNumbers(html)));
  return file && file.size <= LARGEST_DATA_FRAME
    ? { attribute: 'src', value: assets.add(file) }
    : { attribute: 'srcdoc', value: html };
}

async function replacePlugin(plugin: Element, draft: Draft, context: PassContext): Promise<void> {
  const url = resolve(draft, plugin.getAttribute('data') ?? plugin.getAttribute('src'));
  const { frame = '', size } = draft.live.get(plugin) ?? {};
  const captured = draft.snapshot.frames.get(frame);
  const drawing = captured && (await drawingIn(captured));
  const isPdf = /pdf/i.test(plugin.getAttribute('type') ?? '') || /\.pdf($|[?#])/i.test(url ?? '');
  const isImage = url && (plugin.getAttribute('type')?.startsWith('image/') || IMAGE_FILE.test(url) || drawing);
  // As an image, an SVG file keeps its natural size, but neither what its script drew nor the files that it names.
  const needsFrame = drawing !== undefined && dependsOnOthers(drawing);
  const becomes = (tag: string): Element => {
    if (tag !== 'span') plugin.replaceChildren();
    const successor = retag(draft, plugin, tag);
    removeAttributes(successor, 'data', 'type', 'src');
    return successor;
  };

  if (isImage && !needsFrame && draft.snapshot.live?.requests.get(url) !== false)
    return becomes('img').setAttribute('src', url);
  if (url && !isPdf && (captured || /html/.test(plugin.getAttribute('type') ?? '') || /\.html?($|[?#])/.test(url))) {
    const successor = becomes('iframe');
    successor.setAttribute('src', url);
    successor.setAttribute('frameborder', '0');
    if (!captured) successor.setAttribute('loading', 'lazy');
    if (needsFrame && size) addStyle(successor, `width:${size[0]}px;height:${size[1]}px`);
    return;
  }
  const box = becomes('span');
  if (!url) return;
  context.report({
    subject: 'embed',
    reason: 'unsupported',
    weight: isPdf && size?.[0] !== 0 ? 'lost' : 'note',
    url: url.slice(0, 500),
  });
  if (!isPdf) return;
  if (size) addStyle(box, `display:inline-block;width:${size[0]}px;height:${size[1]}px;max-width:100%`);
  box.replaceChildren(create(draft, 'a', { href: url }, url.startsWith('http') ? withoutTokens(url) : 'PDF'));
}

/** The root of a frame that shows an SVG file. */
async function drawingIn({ tree }: Snapshot): Promise<SnapshotElement | undefined> {
  const root = JSON.parse(await tree.text()) as SnapshotElement;
  return root.tag === 'svg' ? root : undefined;
}

/** Whether a drawing has a script, or names another file. */
function dependsOnOthers(node: SnapshotNode): boolean {
  if (typeof node === 'string') return /@import|@font-face/.test(node);
  return /^(script|image|link)$/.test(node.tag) || (node.children ?? []).some(dependsOnOthers);
}
