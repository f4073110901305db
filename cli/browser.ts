import path from 'node:path';
import { type BrowserContext, chromium, type LaunchOptions, type Page } from 'playwright-core';
import type { Call } from './call.ts';
import { addCookies, type CookieLine } from './cookies-file.ts';
import { findChromium } from './find-chromium.ts';
import { refuseFullDisk } from './full-disk.ts';
import { withoutLastTabs } from './last-tabs.ts';
import { awaitDatabase, loadExtension } from './load-extension.ts';
import { showUserAgent, usualUserAgent } from './request-headers.ts';
import { UsageError } from './usage-error.ts';

const USUAL_VIEWPORT = { width: 1280, height: 800 };
const SIGNAL_STATUSES = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };

/** Opens a page of the extension by its path. */
export type OpenPage = (file: string) => Promise<Page>;

export interface BrowserSetup {
  profile?: string;
  offline?: boolean;
  cookies?: CookieLine[];
  userAgent?: string;
  proxy?: LaunchOptions['proxy'];
  viewport?: { width: number; height: number };
  isDark?: boolean;
  /** Only a browser can tell whether this selector is valid. */
  waitFor?: string;
}

const interruption = new AbortController();

/** Aborted by Ctrl-C, after which the browser is closing and every call fails. */
export const interrupted: AbortSignal = interruption.signal;

/** Runs work against the extension in a headless browser, which is gone afterwards. */
export async function withExtension<Result>(
  { profile, offline, cookies = [], userAgent, proxy, viewport = USUAL_VIEWPORT, isDark, waitFor }: BrowserSetup,
  work: (call: Call, openPage: OpenPage) => Promise<Result>,
): Promise<Result> {
  const context = await launch(profile, {
    headless: true,
    viewport,
    proxy,
    colorScheme: isDark ? 'dark' : 'light',
    // The emulated scheme alone is now and then too late for a page's first script.
    args: isDark ? ['--force-dark-mode'] : [],
    acceptDownloads: false,
    offline,
  });
  try {
    const [blankPage] = context.pages() as [Page];
    if (waitFor) await refuseInvalidSelector(blankPage, waitFor);
    const agent = userAgent ?? (await usualUserAgent(blankPage));
    await showUserAgent(context, agent);
    // Only the front tab can be photographed, and the welcome page must not take its place.
    context.on('page', (page) => {
      (page.url().startsWith('chrome-extension:') ? page.close() : page.bringToFront()).catch(() => undefined);
    });
    const [{ call, url }] = await Promise.all([loadExtension(context), addCookies(context, cookies)]);
    await awaitDatabase(call);
    await call('setHeaders', { headers: { 'user-agent': agent } });
    return await work(call, async (file) => {
      const page = await context.newPage();
      await page.goto(new URL(`/${file}`, url).href);
      return page;
    });
  } catch (error) {
    // The browser's own error says only that its worker has gone.
    refuseFullDisk(profile);
    throw error;
  } finally {
    await context.close();
  }
}

/** Shows a browser with the extension, and resolves when the user closes it. */
export async function showBrowser(profile: string | undefined, urls: string[]): Promise<void> {
  const context = await launch(profile, { headless: false, viewport: null, colorScheme: null });
  try {
    const closed = context.waitForEvent('close', { timeout: 0 });
    // Playwright would otherwise answer every dialog itself, and delete every download.
    context.on('dialog', () => undefined);
    await (
      await context.browser()?.newBrowserCDPSession()
    )?.send('Browser.setDownloadBehavior', { behavior: 'default' });
    await loadExtension(context);
    // The tab itself says why a page did not load.
    for (const url of urls) (await context.newPage()).goto(url).catch(() => undefined);
    await closed;
  } finally {
    await context.close();
  }
}

async function launch(
  profile: string | undefined,
  { args = [], ...options }: NonNullable<Parameters<typeof chromium.launchPersistentContext>[1]>,
): Promise<BrowserContext> {
  refuseFullDisk(profile);
  const start = (): Promise<BrowserContext> =>
    chromium.launchPersistentContext(profile ? path.resolve(profile) : '', {
      executablePath: findChromium(),
      // Chromium's sandbox does not start as root.
      chromiumSandbox: process.getuid?.() !== 0,
      ignoreDefaultArgs: ['--disable-extensions'],
      // Restoring the session is what keeps the cookies of a login that lasts "until the browser closes".
      args: ['--enable-unsafe-extension-debugging', ...(profile ? ['--restore-last-session'] : []), ...args],
      handleSIGHUP: false,
      handleSIGINT: false,
      handleSIGTERM: false,
      ...options,
    });
  const launching = profile ? withoutLastTabs(profile, start) : start();
  for (const [signal, status] of Object.entries(SIGNAL_STATUSES))
    process.on(signal, () => {
      // A second Ctrl-C exits at once. Playwright kills the browser as the process exits.
      if (interrupted.aborted) process.exit(status);
      interruption.abort();
      process.exitCode = status;
      launching.then((context) => context.close()).catch(() => undefined);
    });
  return launching.catch((error: Error) => {
    throw new Error(launchFailure(error.message, profile));
  });
}

async function refuseInvalidSelector(blankPage: Page, selector: string): Promise<void> {
  const trying = blankPage.evaluate((tried) => void document.querySelector(tried), selector);
  await trying.catch(() => Promise.reject(new UsageError(`--wait-for: "${selector}" is not a valid CSS selector.`)));
}

function launchFailure(log: string, profile: string | undefined): string {
  if (/ProcessSingleton|already in use|existing browser session/.test(log))
    return `The profile ${profile} is in use. Close the browser that has it open.`;
  if (/XServer|X server/.test(log)) return 'There is no display to show a browser on. Saving a page needs none.';
  if (/sandboxing failed|No usable sandbox/.test(log))
    return "The browser's sandbox does not start here. See “Which browser” in docs/cli.md.";
  return `The browser did not start. ${log}`;
}
