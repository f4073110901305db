import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'playwright/test';
import puppeteer, { type Page } from 'puppeteer-core';
import { alongPath } from '../../cli/find-chromium.ts';
import type { Server } from './server.ts';

const BUILD = path.resolve(import.meta.dirname, '../../dist/firefox');

export function findFirefox() {
  const found = process.env.FIREFOX ?? ['firefox-esr', 'firefox'].flatMap(alongPath).find(fs.existsSync);
  if (!found)
    throw new Error('No Firefox found. Install it (Debian: apt install firefox-esr) or set FIREFOX to its path.');
  return found;
}

/** With these, every host name is the test server. */
export const loopbackPreferences = (server: Server) => ({
  'network.dns.forceResolve': '127.0.0.1',
  'network.socket.forcePort': `80=${server.port};443=${server.port}`,
  'network.proxy.type': 0,
  'network.trr.mode': 5,
  'dom.security.https_first': false,
});

/** Real Firefox with the built extension, every host name mapped to the test server. Playwright cannot drive it. */
export async function launchFirefox(server: Server, preferences = {}) {
  const downloads = fs.mkdtempSync(path.join(os.tmpdir(), 'stillpage-firefox-'));
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: findFirefox(),
    defaultViewport: null,
    args: ['--remote-allow-system-access', '--width=1280', '--height=900'],
    extraPrefsFirefox: {
      ...loopbackPreferences(server),
      'browser.download.folderList': 2,
      'browser.download.dir': downloads,
      'browser.download.alwaysOpenPanel': false,
      ...preferences,
    },
  });
  await browser.installExtension(BUILD);

  /** Puppeteer cannot go to an extension's page, nor tell its address, so the extension opens it and we look. */
  async function ownPage(part: string) {
    let found: Page;
    await expect(async () => {
      const pages = await browser.pages();
      const addresses = await Promise.all(pages.map((page) => page.evaluate(() => location.href).catch(() => '')));
      found = pages[addresses.findIndex((address) => address.startsWith('moz-extension:') && address.includes(part))];
      expect(found).toBeDefined();
    }).toPass({ timeout: 30_000, intervals: [100] });
    return found;
  }
  const welcome = await ownPage('/welcome/');

  const call = (channel: string, method: string, payload?: unknown) =>
    welcome.evaluate((message) => chrome.runtime.sendMessage(message), { channel, method, payload });
  const tabIdOf = (page: Page) =>
    welcome.evaluate(async (url) => (await chrome.tabs.query({})).findLast((tab) => tab.url === url).id, page.url());

  async function open(url: string) {
    if (url.startsWith('/'))
      return welcome.evaluate((own) => chrome.tabs.create({ url: own }), url).then(() => ownPage(url));
    const page = await browser.newPage();
    await page.goto(url);
    return page;
  }

  return {
    /** One of the extension's pages, from which its APIs can be called. */
    welcome,
    downloads,
    call,
    tabIdOf,
    /** Opens a web address, or one of the extension's own pages by a path that starts with a slash. */
    open,
    openCopy: (file: string) => open(pathToFileURL(file).href),
    /** Asks what the popup asks, and waits for the outcome. A saved state also holds the file's `html`. */
    async save(page: Page, order = {}) {
      const tabId = await tabIdOf(page);
      const key = `save-${tabId}`;
      const state = () => welcome.evaluate(async (name) => (await chrome.storage.session.get(name))[name] as any, key);
      await welcome.evaluate((name) => chrome.storage.session.remove(name), key);
      await page.bringToFront();
      await call('save', 'start', { tabId, mode: 'page', format: 'html', ...order });
      await expect
        .poll(async () => (await state())?.status ?? '', { timeout: 60_000, intervals: [100] })
        .toMatch(/saved|failed/);
      const outcome = await state();
      return { ...outcome, html: outcome.fileName && fs.readFileSync(outcome.fileName, 'utf8') };
    },
    async close() {
      await browser.close();
      fs.rmSync(downloads, { recursive: true, force: true });
    },
  };
}
