import browser from 'webextension-polyfill';

export function welcomeOnInstall(): void {
  browser.runtime.onInstalled.addListener(({ reason }) => void (reason === 'install' && welcome()));
}

/** Once for each profile: a browser that is handed the extension at each start calls each start an install. */
async function welcome(): Promise<void> {
  if ((await browser.storage.local.get('welcomed')).welcomed) return;
  await browser.tabs.create({ url: '/options/welcome/index.html' });
  await browser.storage.local.set({ welcomed: true });
}
