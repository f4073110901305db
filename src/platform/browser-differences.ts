/** Everything that Chromium and Firefox do differently. */

export async function openOffscreenDocument(url: string): Promise<void> {
  if (await chrome.offscreen.hasDocument()) return;
  const justification = 'Builds the copy of a page, which needs a DOM.';
  await chrome.offscreen.createDocument({ url, reasons: ['DOM_PARSER', 'BLOBS', 'WORKERS'], justification });
}

export async function closeOffscreenDocument(): Promise<void> {
  if (await chrome.offscreen.hasDocument()) await chrome.offscreen.closeDocument();
}

/** For a content script: an element's shadow root, also a closed one. */
export function shadowRootOf(element: HTMLElement): ShadowRoot | null {
  return element.shadowRoot ?? chrome.dom.openOrClosedShadowRoot(element);
}

export function isAddonStore({ hostname, pathname }: URL): boolean {
  return (
    hostname === 'chromewebstore.google.com' || (hostname === 'chrome.google.com' && pathname.startsWith('/webstore'))
  );
}
