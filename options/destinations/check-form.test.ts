import { expect, test } from 'vitest';
import { DOWNLOADS } from '../../src/model/destinations/destination.ts';
import { checkForm, type FormValues } from './check-form.ts';

const VALUES: FormValues = {
  ...DOWNLOADS,
  kind: 'linkding',
  address: 'a.test',
  secret: 'abc',
  agreesToPlainHttp: false,
};
const check = (changes: Partial<FormValues>, stored?: Partial<FormValues>) =>
  checkForm({ ...VALUES, ...changes }, stored && { ...VALUES, ...stored });

test.each([
  ['linkding', ' links.test:9090 ', 'https://links.test:9090/'],
  ['linkding', 'https://a.test/linkding/bookmarks?q=x#top', 'https://a.test/linkding/'],
  ['karakeep', 'HTTPS://A.test/api/v1/bookmarks/singlefile', 'https://a.test/'],
  ['karakeep', 'https://a.test/dashboard/bookmarks', 'https://a.test/'],
  ['webdav', 'davs://a.test/dav/My bookmarks//', 'https://a.test/dav/My%20bookmarks/'],
  ['webdav', 'https://a.test/dav/bookmarks', 'https://a.test/dav/bookmarks/'],
] as const)('an address of %s typed as "%s"', (kind, address, expected) => {
  expect(check({ kind, address })).toMatchObject({ setup: { address: expected }, faults: {} });
});

test('what cannot work is named, field by field', () => {
  for (const address of ['', 'my server', 'ftp://a.test/'])
    expect(check({ address }).faults).toEqual({ address: 'not_an_address' });
  expect(check({ address: 'https://ann:pw@a.test/' }).faults).toEqual({ address: 'has_password' });
  expect(check({ secret: 'abc…' }).faults).toEqual({ secret: 'not_a_token' });
  expect(check({ kind: 's3', secret: '' }).faults).toEqual({ bucket: 'empty', user: 'empty', secret: 'empty' });
  expect(check({ kind: 'folder' }).faults).toEqual({ folder: 'no_folder' });
  expect(check({ kind: 'webdav', secret: '' }).faults).toEqual({});
});

test('the secret is apart from the setup, and a password keeps its spaces', () => {
  const { setup, access } = check({ secret: ' Authorization: Token abc\n' });
  expect([access, JSON.stringify(setup).includes('abc')]).toEqual([{ secret: 'abc' }, false]);
  expect(check({ kind: 'webdav', secret: ' pä ss ' }).access).toEqual({ secret: ' pä ss ' });
});

test('a stored secret stays for its own server only', () => {
  const stored = { address: 'https://a.test/' };
  expect(check({ secret: '', address: 'a.test/links' }, stored).faults).toEqual({});
  for (const address of ['b.test', 'a.test:8443', 'http://a.test'])
    expect(check({ secret: '', address }, stored).faults.secret).toBe('other_server');
});

test('plain HTTP needs agreement, unless it stays on this computer', () => {
  const needsIt = (address: string) => check({ address }).faults.agreesToPlainHttp !== undefined;
  expect(['http://nas.test', 'http://localhost.nas.test', 'http://127.0.0.1.test'].every(needsIt)).toBe(true);
  expect(['https://nas.test', 'http://localhost:9090', 'http://127.0.0.1', 'http://[::1]'].some(needsIt)).toBe(false);
  expect(check({ address: 'http://nas.test', agreesToPlainHttp: true }).faults).toEqual({});
});
