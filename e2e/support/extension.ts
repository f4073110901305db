import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium, type Page } from 'playwright';
import { expect } from 'playwright/test';
import { findChromium } from '../../cli/find-chromium.ts';
import { TRUST_FLAG } from './certificate.ts';
import { openPopup } from './popup.ts';
import { resolverFlag, type Server } from './server.ts';

const BUILD = path.resolve(import.meta.dirname, '../../dist/chrome');

/** Real Chromium with the built extension, every host name mapped to the test server. */
export async function launchBrowser(server: Server, profile: string, build = BUILD, env = process.env) {
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: findChromium(),
    env,
    viewport: { width: 1280, height: 800 },
    ignoreDefaultArgs: ['--disable-extensions'],
    args: [
      `--load-extension=${build}`,
      resolverFlag(server),
      '--no-proxy-server',
      '--disable-quic',
      TRUST_FLAG,
      '--enable-unsafe-swiftshader',
    ],
  });
  // Playwright would otherwise rename every download.
  await (await context.newCDPSession(context.pages()[0])).send('Browser.setDownloadBehavior', { behavior: 'default' });
  return context;
}

/** That browser, once the extension's worker runs. A profile can be reused. */
export async function launchExtension(
  server: Server,
  profile = fs.mkdtempSync(path.join(os.tmpdir(), 'stillpage-test-')),
  build = BUILD,
  env = process.env,
) {
  const downloads = path.join(profile, 'downloads');
  const isNew = !fs.existsSync(downloads);
  if (isNew) {
    fs.mkdirSync(downloads, { recursive: true });
    fs.mkdirSync(path.join(profile, 'Default'));
    fs.writeFileSync(
      path.join(profile, 'Default/Preferences'),
      JSON.stringify({ download: { default_directory: downloads } }),
    );
  }
  const context = await launchBrowser(server, profile, build, env);
  const worker = context.serviceWorkers()[0] ?? (await context.waitForEvent('serviceworker'));
  await expect.poll(() => worker.evaluate(() => globalThis.chrome?.commands?.onCommand.hasListeners())).toBe(true);
  const origin = `chrome-extension://${new URL(worker.url()).host}`;
  if (isNew && build === BUILD) {
    // The welcome page would otherwise come to the front at a moment of its own.
    const welcome = () => context.pages().find((page) => page.url().includes('/welcome/'));
    await expect.poll(() => Boolean(welcome()), { intervals: [20] }).toBe(true);
    await welcome().close();
  }

  const tabOf = (page: Page) =>
    worker.evaluate(async (url) => (await chrome.tabs.query({})).findLast((tab) => tab.url === url), page.url());
  const stateOf = (tabId: number) =>
    worker.evaluate(async (key) => (await chrome.storage.session.get(key))[key] as any, `save-${tabId}`);

  async function open(url: string) {
    const page = await context.newPage();
    await page.goto(url.startsWith('/') ? origin + url : url);
    return page;
  }

  /** Waits for the tab's save to end. A saved state also holds the file's `html`. */
  async function outcome(page: Page, timeout = 60_000) {
    const { id } = await tabOf(page);
    // Read once, since another save may follow at once.
    let state;
    await expect
      .poll(async () => (state = await stateOf(id))?.status, { timeout, intervals: [50] })
      .toMatch(/saved|failed/);
    return { ...state, html: state.fileName && fs.readFileSync(state.fileName, 'utf8') };
  }

  async function forgetOutcome(page: Page) {
    const tab = await tabOf(page);
    await worker.evaluate((key) => chrome.storage.session.remove(key), `save-${tab.id}`);
    return tab;
  }

  async function command(page: Page, name = 'save-page') {
    await worker.evaluate(
      ([id, tab]) => (chrome.commands.onCommand as any).dispatch(id, tab),
      [name, await forgetOutcome(page)],
    );
  }

  return {
    context,
    worker,
    origin,
    profile,
    downloads,
    tabOf,
    /** Opens a web address, or one of the extension's own pages by a path that starts with a slash. */
    open,
    outcome,
    forgetOutcome,
    /** Fires a keyboard command without waiting for what it starts. */
    command,
    /** Fires the real handler of a context-menu item. */
    async menu(page: Page, menuItemId: string, info = {}) {
      const click = [{ menuItemId, frameId: 0, pageUrl: page.url(), ...info }, await forgetOutcome(page)];
      await worker.evaluate((both) => (chrome.contextMenus.onClicked as any).dispatch(...both), click);
    },
    async save(page: Page, name = 'save-page') {
      await page.bringToFront();
      await command(page, name);
      return outcome(page);
    },
    async popup(page: Page) {
      await page.bringToFront();
      return openPopup(context, worker);
    },
    setSettings: (changed: object) =>
      worker.evaluate((settings) => chrome.storage.local.set({ settings }), { version: 1, changed }),
    /** Opens a saved file, and lists every other address that it asks for, even in vain. */
    async openCopy(file: string) {
      const page = await context.newPage();
      const { href } = pathToFileURL(file);
      const requests: string[] = [];
      page.on(
        'request',
        (request) =>
          /^(https?|wss?|file):/.test(request.url()) && request.url() !== href && requests.push(request.url()),
      );
      await page.goto(href);
      return { page, requests };
    },
  };
}

export type Extension = Awaited<ReturnType<typeof launchExtension>>;

/** Starts the profile again, with a change to the browser's own settings. */
export async function restartWith(server: Server, { context, profile }: Extension, change: (preferences: any) => void) {
  await context.close();
  const file = path.join(profile, 'Default/Preferences');
  const preferences = JSON.parse(fs.readFileSync(file, 'utf8'));
  change(preferences);
  fs.writeFileSync(file, JSON.stringify(preferences));
  return launchExtension(server, profile);
}

/** The switch on chrome://extensions would reload the extension, and a browser closed meanwhile loses its worker. */
export function restartAllowedInPrivate(server: Server, extension: Extension) {
  const id = new URL(extension.origin).host;
  return restartWith(server, extension, ({ extensions }) => (extensions.settings[id].incognito = true));
}
