import browser from 'webextension-polyfill';

export type OptionalPermission = 'bookmarks' | 'notifications';

export function hasPermission(name: OptionalPermission): Promise<boolean> {
  return browser.permissions.contains({ permissions: [name] });
}

/** Shows the browser's own question. It must be called at once from a click. */
export function askForPermission(name: OptionalPermission): Promise<boolean> {
  return browser.permissions.request({ permissions: [name] });
}

export function giveUpPermission(name: OptionalPermission): Promise<boolean> {
  return browser.permissions.remove({ permissions: [name] });
}

/** Calls back now and after each change, until the returned function is called. */
export function watchPermissions(check: () => void): () => void {
  const events = [browser.permissions.onAdded, browser.permissions.onRemoved];
  check();
  for (const event of events) event.addListener(check);
  return () => {
    for (const event of events) event.removeListener(check);
  };
}
