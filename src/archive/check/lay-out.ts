import { withAssetsInline } from '../data-url.ts';
import type { Archive } from '../../model/archive/archive.ts';
import type { Viewport } from '../../model/archive/appearance.ts';
import { untilAborted } from '../../model/until-aborted.ts';
import { type Root, selectIn } from '../draft.ts';
import { SAMPLE_ATTRIBUTE } from './sample.ts';

/** A namespace must come before any layer. In a frame's markup its quotes are escaped. */
const START_OF_RULES = /<style( [^>]*)?>(@namespace(&(amp;)*quot;|[^;])*;)*/g;
const OWN_BODY_FONT = '<style>body{font-family:revert-layer;font-size:revert-layer}</style>';

/** One document of a copy as a browser lays it out, with its sampled elements by their numbers. */
export type LaidOut = Map<number, Element>;

/** Lays a copy out in this document, in a frame of the tab's size, for as long as `inspect` takes. */
export async function withLayout<Result>(
  archive: Pick<Archive, 'html' | 'assets'>,
  { width, height, isDark }: Pick<Viewport, 'width' | 'height' | 'isDark'>,
  signal: AbortSignal,
  inspect: (numbered: LaidOut, copy: Document | null) => Promise<Result>,
): Promise<Result> {
  // A closed root lays out as an open one does, but hides its elements.
  const html = withoutInjectedFont(archive.html).replaceAll('shadowrootmode=closed', 'shadowrootmode=open');
  const file = new Blob([await withAssetsInline({ ...archive, html })], { type: 'text/html;charset=utf-8' });
  const frame = document.createElement('iframe');
  // The same origin lets us measure it. Nothing in it can run.
  frame.sandbox.value = 'allow-same-origin';
  frame.style.cssText = `position:fixed;inset:0;border:0;width:${width}px;height:${height}px;color-scheme:${isDark ? 'dark' : 'light'}`;
  const address = URL.createObjectURL(file);
  const loadAndInspect = async (): Promise<Result> => {
    document.body.append(frame);
    // The frame must have its size before the copy loads, or a picture element would choose for a width of 0.
    frame.contentDocument?.documentElement.getBoundingClientRect();
    await new Promise((resolve) => Object.assign(frame, { onload: resolve, src: address }));
    const numbered: LaidOut = new Map();
    await bringToRest(frame.contentDocument, numbered);
    return inspect(numbered, frame.contentDocument);
  };
  try {
    return await untilAborted(loadAndInspect(), signal);
  } finally {
    frame.remove();
    URL.revokeObjectURL(address);
  }
}

/** Takes a document and its frames to where a reader finds them after a moment. A frame in quirks mode cannot be read. */
async function bringToRest(copy: Document | null, numbered: LaidOut): Promise<void> {
  if (!copy) return;
  const roots = rootsWithin(copy);
  const all = <Found extends Element>(selector: string): Found[] =>
    roots.flatMap((root) => [...root.querySelectorAll<Found>(selector)]);
  for (const element of all(`[${SAMPLE_ATTRIBUTE}]`)) {
    const number = Number(element.getAttribute(SAMPLE_ATTRIBUTE));
    // A pass may have repeated an element, as a wrapper with no box.
    if (!numbered.has(number)) numbered.set(number, element);
  }
  // Only a layout tells which fonts are needed.
  copy.documentElement.getBoundingClientRect();
  await Promise.all([
    copy.fonts.ready,
    ...all<HTMLIFrameElement>('iframe').map((frame) => bringToRest(frame.contentDocument, numbered)),
  ]);
  for (const animation of roots.flatMap((root) => root.getAnimations()))
    if (Number.isFinite(animation.effect?.getComputedTiming().endTime) && animation.playState === 'running')
      animation.finish();
}

function rootsWithin(root: Root): Root[] {
  return [root, ...selectIn(root, '*').flatMap(({ shadowRoot }) => (shadowRoot ? rootsWithin(shadowRoot) : []))];
}

/**
 * Chromium injects a font rule for the body of every document in an extension. So the copy's own rules are put in a
 * layer, and `revert-layer` undoes the injected rule in their favour. The markup of frames is in the same string.
 */
export function withoutInjectedFont(html: string): string {
  return html
    .replace(START_OF_RULES, '$&@layer copy{')
    .replaceAll('</style>', '}$&')
    .replaceAll('</head>', `${OWN_BODY_FONT}$&`);
}
