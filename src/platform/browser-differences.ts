/** Everything that Chromium and Firefox do differently, but for their manifests. */
import type { ConnectionTrouble } from '../model/archive/asset.ts';

const IS_FIREFOX = chrome.runtime.getURL('').startsWith('moz-extension:');

export const BROWSER = IS_FIREFOX ? 'firefox' : 'chromium';

const ADDON_STORES = IS_FIREFOX
  ? /^addons\.mozilla\.org\//
  : /^(chromewebstore\.google\.com\/|chrome\.google\.com\/webstore)/;

/** Firefox has no offscreen documents, but its background page can hold a frame. */
export async function openOffscreenDocument(url: string): Promise<void> {
  if (IS_FIREFOX) return openFrame(url);
  if (await chrome.offscreen.hasDocument()) return;
  const justification = 'Builds the copy of a page, which needs a DOM.';
  await chrome.offscreen.createDocument({ url, reasons: ['DOM_PARSER', 'BLOBS', 'WORKERS'], justification });
}

async function openFrame(url: string): Promise<void> {
  if (document.querySelector('iframe')) return;
  const frame = Object.assign(document.createElement('iframe'), { src: chrome.runtime.getURL(url) });
  await new Promise((resolve) => document.body.appendChild(frame).addEventListener('load', resolve));
}

export async function closeOffscreenDocument(): Promise<void> {
  if (IS_FIREFOX) document.querySelector('iframe')?.remove();
  else if (await chrome.offscreen.hasDocument()) await chrome.offscreen.closeDocument();
}

/** For a content script: an element's shadow root, also a closed one. */
export function shadowRootOf(element: HTMLElement & { openOrClosedShadowRoot?: ShadowRoot | null }): ShadowRoot | null {
  if (IS_FIREFOX) return element.openOrClosedShadowRoot ?? null;
  return element.shadowRoot ?? chrome.dom.openOrClosedShadowRoot(element);
}

/** For a content script: one number for each pixel. In Firefox the original belongs to the page, and is out of reach. */
export function pixelWordsOf({ data }: ImageData): Uint32Array<ArrayBuffer> {
  return new Uint32Array((IS_FIREFOX ? new Uint8Array(data) : data).buffer);
}

/** The reverse of `pixelWordsOf`. A page's canvas in Firefox takes only pixels that belong to the page. */
export function imageDataOf(words: Uint32Array<ArrayBuffer>, width: number): ImageData {
  const bytes = new Uint8ClampedArray(words.buffer);
  return new ImageData(IS_FIREFOX ? cloneInto(bytes, window) : bytes, width);
}

declare function cloneInto<Value>(value: Value, scope: Window): Value;

export function isAddonStore({ hostname, pathname }: URL): boolean {
  return ADDON_STORES.test(hostname + pathname);
}

/** What webRequest says of a response or a redirect. */
export interface ObservedResponse {
  url: string;
  ip?: string;
  statusCode: number;
  redirectUrl?: string;
  responseHeaders?: { name: string; value?: string }[];
}

/** Chromium reports a redirect that is not followed as a redirect, and Firefox as an ordinary response. */
export function redirectTargetOf({ redirectUrl, responseHeaders = [] }: ObservedResponse): string | undefined {
  const location = responseHeaders.find(({ name }) => name.toLowerCase() === 'location')?.value;
  // A header comes as one character for each byte, and an address with "é" in it must keep those bytes.
  return (
    redirectUrl ?? location?.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`)
  );
}

/** From the text of a webRequest error. */
export function connectionTroubleOf(error: string): ConnectionTrouble {
  // Without a network no name is known.
  if (/NAME_NOT_RESOLVED|UNKNOWN_HOST/.test(error)) return navigator.onLine ? 'unknown-host' : 'network';
  // Firefox gives a code for other errors, but for those of TLS only a sentence in the user's language.
  const isCertificate = IS_FIREFOX ? !/^NS_\w+$/.test(error) : error.includes('ERR_CERT');
  return isCertificate ? 'bad-certificate' : 'network';
}

/** What to ask webRequest for, to see a request's Referer. Firefox refuses the option that Chromium needs. */
export const SENT_HEADERS: ('requestHeaders' | 'extraHeaders')[] = IS_FIREFOX
  ? ['requestHeaders']
  : ['requestHeaders', 'extraHeaders'];

/** The same, to see a response's Set-Cookie. */
export const RECEIVED_HEADERS: ('responseHeaders' | 'extraHeaders')[] = IS_FIREFOX
  ? ['responseHeaders']
  : ['responseHeaders', 'extraHeaders'];

/** Firefox would list a private window's download in the ordinary history. Chromium refuses the option. */
export const privateDownload: { incognito?: true } = IS_FIREFOX ? { incognito: true } : {};

/** Whether a download that fails at once is given a free name and leaves no file. Firefox makes an empty one. */
export const NAMES_FAILED_DOWNLOADS = !IS_FIREFOX;

/**
 * The kinds of data that go to a destination's server. Firefox wants the user's consent to each:
 * https://extensionworkshop.com/documentation/develop/firefox-builtin-data-consent/
 */
const DATA_SENT = { data_collection: ['authenticationInfo', 'browsingActivity', 'websiteContent'] } as object;

export async function maySendData(): Promise<boolean> {
  return !IS_FIREFOX || chrome.permissions.contains(DATA_SENT);
}

/** To be called at once on a click. */
export async function askToSendData(): Promise<boolean> {
  return !IS_FIREFOX || chrome.permissions.request(DATA_SENT);
}

/** In Firefox, `unlimitedStorage` only spares the prompt. Storage is capped, and may be evicted, until it is persistent. */
export async function liftStorageLimit(): Promise<void> {
  if (IS_FIREFOX) await navigator.storage.persist();
}

/** Firefox wakes a suspended extension only for the listeners that it added as it started. */
export const WAKES_FOR_LATE_LISTENERS = !IS_FIREFOX;
