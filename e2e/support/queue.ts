import fs from 'node:fs';
import path from 'node:path';
import type { Page, Worker } from 'playwright';
import type { Extension } from './extension.ts';

export const QUEUE = '/options/index.html#queue';
export const LIBRARY = '/options/index.html#library';

/** With a `url`, what the queue's page asks for. */
export const WHOLE_PAGE = { purpose: 'background', mode: 'page', formats: ['html'] };

export const pageAbout = (title: string, text = `All about ${title}.`) =>
  `<!doctype html><title>${title}</title><h1>${title}</h1><p>${text}`;

export const answer =
  (status: number, headers = {}, body: string | Buffer = '') =>
  (_, response) =>
    response.writeHead(status, { 'content-type': 'text/html', ...headers }).end(body);

/** Pastes a list into the queue page and adds it. */
export async function paste(queue: Page, lines: string[]) {
  await queue.getByLabel('Addresses to save').fill(lines.join('\n'));
  await queue.getByRole('button', { name: /^Add \d/ }).click();
}

export const summaryOf = (queue: Page) => queue.getByRole('heading', { level: 2 });
export const rowOf = (page: Page, text: string) => page.getByRole('listitem').filter({ hasText: text });

/** The text of each HTML file in the downloads folder. */
export const savedFiles = ({ downloads }: Extension) =>
  fs
    .readdirSync(downloads)
    .filter((name) => name.endsWith('.html'))
    .map((name) => fs.readFileSync(path.join(downloads, name), 'utf8'));

/** Every record of one of the database's stores, read from one of the extension's pages or its worker. */
export const recordsOf = (page: Page | Worker, store: string) =>
  (page as Page).evaluate(async (name) => {
    const resultOf = (request: IDBRequest) =>
      new Promise<any>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await resultOf(indexedDB.open('stillpage'));
    const records: any[] = await resultOf(database.transaction(name).objectStore(name).getAll());
    database.close();
    return records;
  }, store);

export const tasksOf = async (page: Page | Worker, kind: string) =>
  (await recordsOf(page, 'tasks')).filter((task) => task.kind === kind);
