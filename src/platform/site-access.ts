import browser from 'webextension-polyfill';

const ALL_WEB_SITES = ['http://*/*', 'https://*/*'];

/** Whether the user lets us read a web address, or, without one, all of them. Browsers let them withhold that. */
export function hasSiteAccess(address?: string): Promise<boolean> {
  const url = URL.parse(address ?? '');
  const isWeb = url !== null && /^https?:$/.test(url.protocol);
  return browser.permissions.contains({ origins: isWeb ? [`${url.protocol}//${url.hostname}/*`] : ALL_WEB_SITES });
}

/** Shows the browser's own question. It must be called at once from a click. */
export function askForSiteAccess(): Promise<boolean> {
  return browser.permissions.request({ origins: ['<all_urls>'] });
}
