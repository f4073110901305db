import type { Page } from 'playwright';
import { expect } from 'playwright/test';
import type { Extension } from './extension.ts';
import { press } from './library.ts';
import { tasksOf } from './queue.ts';

export const DESTINATIONS = '/options/index.html#destinations';

export const destinationCard = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

export const beginAdding = (page: Page, kind: string) =>
  page.getByRole('button', { name: new RegExp(`^${kind} `) }).click();

export async function fill(page: Page, fields: Record<string, string>) {
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(value);
}

/** Adds one through its form, and waits for what its test says. */
export async function addDestination(page: Page, kind: string, fields: Record<string, string>, verdict = 'It works.') {
  await beginAdding(page, kind);
  await fill(page, fields);
  await press(page, 'Save and test');
  await expect(destinationCard(page, fields.Name ?? kind)).toContainText(verdict);
}

export async function editDestination(page: Page, name: string, fields: Record<string, string>, verdict: string) {
  await press(destinationCard(page, name), 'Edit');
  await fill(page, fields);
  await press(page, 'Save and test');
  await expect(destinationCard(page, name)).toContainText(verdict);
}

export const allDelivered = ({ worker }: Extension) =>
  expect.poll(() => tasksOf(worker, 'deliver'), { timeout: 30_000, intervals: [50] }).toEqual([]);

/**
 * A headless browser shows no dialog for a folder, so the page's picker gives a real folder that was dropped on it.
 * The permission that the dialog would give is asked for in the popup, where Chromium needs no prompt.
 */
export async function prepareFolderDialog(extension: Extension, page: Page, folder: string) {
  await page.evaluate(() => {
    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', (event) => {
      event.preventDefault();
      const dropped = (event.dataTransfer.items[0] as any).getAsFileSystemHandle();
      Object.assign(globalThis, { dropped, showDirectoryPicker: () => dropped });
    });
  });
  const devtools = await extension.context.newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await devtools.send('Input.dispatchDragEvent', { type, x: 5, y: 300, data });
  await expect.poll(() => page.evaluate(() => 'dropped' in globalThis)).toBe(true);

  const popup = await extension.popup(page);
  await popup.evaluate(() => {
    const channel = new BroadcastChannel('folder');
    (globalThis as any).folder = new Promise((resolve) => (channel.onmessage = ({ data: handle }) => resolve(handle)));
  });
  await page.evaluate(async () => new BroadcastChannel('folder').postMessage(await (globalThis as any).dropped));
  expect(await popup.evaluate('folder.then((handle) => handle.requestPermission({ mode: "readwrite" }))')).toBe(
    'granted',
  );
  await popup.close();
}
