import fs from 'node:fs';
import type { Page } from 'playwright';
import type { Extension } from '../support/extension.ts';

const SAVE_LIMIT_MS = 120_000;

export async function timeSave({ worker, tabOf }: Extension, page: Page, command = 'save-page') {
  await page.bringToFront();
  const { ms, file } = await worker.evaluate(timeShortcut, { command, tab: await tabOf(page), limitMs: SAVE_LIMIT_MS });
  return { ms, bytes: fs.statSync(file).size };
}

/** Runs in an extension's worker: the time from its keyboard command until the file is whole on disk. */
async function timeShortcut({ command, tab, limitMs }) {
  const start = performance.now();
  const downloadId = await new Promise<number>((resolve, reject) => {
    setTimeout(() => reject(new Error(`${tab.url} gave no file in ${limitMs / 1000} s`)), limitMs);
    chrome.downloads.onChanged.addListener(({ id, state }) => state?.current === 'complete' && resolve(id));
    (chrome.commands.onCommand as any).dispatch(command, tab);
  });
  const ms = performance.now() - start;
  return { ms, file: (await chrome.downloads.search({ id: downloadId }))[0].filename };
}
