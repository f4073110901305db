import { expect, test } from 'vitest';
import type { PageParcel } from './destination.ts';
import { fileDestination, type FileStore } from './file-store.ts';

function destinationWith(files: Record<string, string>, oddities: Partial<FileStore> = {}) {
  const destination = fileDestination(crypto.randomUUID(), {
    read: async (name) => (name in files ? new Blob([files[name] ?? '']) : undefined),
    async write(name, file, { overwrite }) {
      if (name in files && !overwrite) return false;
      files[name] = await file.text();
      return true;
    },
    remove: async (name) => void delete files[name],
    ...oddities,
  });
  const parcel = (fileName: string, text: string, mayBeSent = false) => ({
    fileName,
    file: new Blob([text]),
    mayBeSent,
  });
  return {
    ...destination,
    send: (...args: Parameters<typeof parcel>) => destination.send(parcel(...args) as PageParcel),
    update: (name: string, text: string) => destination.series?.update(parcel(name, text)),
  };
}

test('a page takes the first free name, and finds itself there again', async () => {
  const files = { 'a.html': 'mine', 'a (2).html': '' };
  const { send } = destinationWith(files);
  for (const text of ['one', 'two', 'one', 'two']) await send('a.html', text);
  expect(files).toEqual({ 'a.html': 'mine', 'a (1).html': 'one', 'a (2).html': '', 'a (3).html': 'two' });
});

test('an empty file is finished only by a later attempt', async () => {
  const files = { 'a.html': '' };
  await destinationWith(files).send('a.html', 'one', true);
  expect(files).toEqual({ 'a.html': 'one' });
});

test('a name that is taken between looking and writing is left alone', async () => {
  const files = { 'a.html': 'mine' };
  await destinationWith(files, { read: async () => undefined }).send('a.html', 'one');
  expect(files).toEqual({ 'a.html': 'mine', 'a (1).html': 'one' });
});

test('a series replaces and removes its own files, but none that the user has changed', async () => {
  const files: Record<string, string> = {};
  const { update, series } = destinationWith(files);
  for (const name of ['book.epub', '1.cbz', '2.cbz']) await update(name, 'first');
  await update('book.epub', 'second');
  expect(files['book.epub']).toBe('second');
  Object.assign(files, { 'book.epub': 'annotated', '2.cbz': 'annotated' });
  for (const text of ['third', 'fourth']) await update('book.epub', text);
  for (const name of ['1.cbz', '2.cbz']) await series?.remove(name);
  expect(files).toEqual({ 'book.epub': 'annotated', 'book (1).epub': 'fourth', '2.cbz': 'annotated' });
});

test('a site that answers every address with a page is no destination', async () => {
  const site = destinationWith({}, { read: async () => new Blob(['Sign in']) });
  await expect(site.test()).rejects.toMatchObject({ code: 'wrong-service' });
  await expect(site.send('a.html', 'one')).rejects.toMatchObject({ code: 'wrong-service' });
});

test('a series does not give up a file to remove while its server shows a maintenance page', async () => {
  const files: Record<string, string> = {};
  let notice: string | undefined;
  const read = async (name: string) => (notice || name in files ? new Blob([notice ?? files[name] ?? '']) : undefined);
  const { update, series } = destinationWith(files, { read });
  await update('1.cbz', 'first');
  notice = 'Back soon';
  await expect(series?.remove('1.cbz')).rejects.toMatchObject({ code: 'wrong-service' });
  notice = undefined;
  await series?.remove('1.cbz');
  expect(files).toEqual({});
});
