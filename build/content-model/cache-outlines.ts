import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { type Browser, chromium } from 'playwright-core';
import { build, type Rolldown } from 'vite';
import { findChromium } from '../../cli/find-chromium.ts';
import type { Outline } from '../../src/extract/article/scoring/outline.ts';
import type { LabelledPage } from './labelled-pages.ts';

declare const stillpage: typeof import('./outline-in-browser.ts');

const TABS = 3;

const fileOf = ({ id }: LabelledPage, cache: string): string => path.join(cache, `${id}.json`);

export function cachedOutline(page: LabelledPage, cache: string): Outline {
  return JSON.parse(fs.readFileSync(fileOf(page, cache), 'utf8')) as Outline;
}

/** Outlines the pages that the cache lacks, in a browser that has no network. */
export async function cacheOutlines(pages: LabelledPage[], cache: string): Promise<void> {
  const waiting = pages.filter((page) => !fs.existsSync(fileOf(page, cache)));
  if (waiting.length === 0) return;
  fs.mkdirSync(cache, { recursive: true });
  const script = await bundledScript();
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ['--host-resolver-rules=MAP * ~NOTFOUND', '--no-proxy-server'],
  });
  try {
    await Promise.all(Array.from({ length: TABS }, () => outlineInTab(browser, script, waiting, cache)));
  } finally {
    await browser.close();
  }
}

async function outlineInTab(browser: Browser, script: string, waiting: LabelledPage[], cache: string): Promise<void> {
  const tab = await browser.newPage({ offline: true });
  await tab.addScriptTag({ content: script });
  for (let page = waiting.shift(); page; page = waiting.shift()) {
    const markup = { html: gunzipSync(fs.readFileSync(page.file)).toString(), url: page.url };
    const outline = await tab.evaluate(({ html, url }) => stillpage.outlineOfMarkup(html, url), markup);
    fs.writeFileSync(fileOf(page, cache), outline);
  }
}

async function bundledScript(): Promise<string> {
  const entry = path.join(import.meta.dirname, 'outline-in-browser.ts');
  const [{ output }] = (await build({
    configFile: false,
    logLevel: 'error',
    build: { write: false, minify: false, lib: { entry, name: 'stillpage', formats: ['iife'] } },
  })) as [Rolldown.RolldownOutput];
  return output[0].code;
}
