import fs from 'node:fs';
import path from 'node:path';
import type { Frame, Page } from 'playwright';
import { expect } from 'playwright/test';
import type { Extension } from './extension.ts';

/** The one file that an action adds to the downloads folder. */
export async function downloaded({ downloads }: Extension, action: () => Promise<unknown>) {
  const before = fs.readdirSync(downloads);
  const added = () =>
    fs.readdirSync(downloads).filter((name) => !before.includes(name) && /\.(html|md|epub|zip)$/.test(name));
  await action();
  await expect
    .poll(() => added().filter((name) => fs.statSync(path.join(downloads, name)).size > 0), { timeout: 30_000 })
    .toHaveLength(1);
  return path.join(downloads, added()[0]);
}

export async function openHighlighter(extension: Extension, page: Page) {
  await page.bringToFront();
  await extension.command(page, 'highlight');
  await page.waitForSelector('stillpage-highlighter', { state: 'attached' });
}

/** Saves by the popup's button, once it shows the tick for highlights and notes. */
export async function saveFromPopup(extension: Extension, page: Page, withMarks = true) {
  await extension.forgetOutcome(page);
  const popup = await extension.popup(page);
  await popup.shows(/With \d+ highlight/);
  await setTick(popup, withMarks);
  await popup.click('Save page');
  const outcome = await extension.outcome(page);
  await popup.close();
  return outcome;
}

export const setTick = (popup: Awaited<ReturnType<Extension['popup']>>, wanted: boolean) =>
  popup.evaluate(async (isTicked) => {
    const tick = document.querySelector<HTMLInputElement>('.marks-tick input');
    if (tick.checked !== isTicked) tick.click();
    await new Promise(requestAnimationFrame);
  }, wanted);

/** The frame that holds the highlighter's panel, on a page that has no frame of its own. Also for Puppeteer's pages. */
export async function panelIn(page: { frames(): unknown[] }) {
  const frame = () => page.frames()[1] as Frame;
  await expect.poll(() => frame()?.evaluate(() => document.querySelector('aside') !== null)).toBe(true);
  return frame();
}

/** The browser tells of a selection a moment later, and only then do the keys leave the panel for the page. */
export const select = (words: Locator) =>
  words.evaluate((element) => {
    getSelection().selectAllChildren(element);
    return new Promise((resolve) => document.addEventListener('selectionchange', () => resolve(null), { once: true }));
  });
