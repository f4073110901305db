import { expect, test } from 'vitest';
import { DOWNLOADS } from '../../src/model/destinations/destination.ts';
import { routeOfUnkept, routesOf } from './routes.ts';

const PAGE = { url: 'https://a.test/', title: 'A', savedAt: '2026-01-01T00:00:00Z', encoding: 'UTF-8' };
const ORDER = { destination: 'chosen', format: 'zip', inLibrary: true } as const;
const OFF = { ...DOWNLOADS, takesSaves: false };
const SETUPS = [
  DOWNLOADS,
  { ...DOWNLOADS, id: 'nas', kind: 'webdav' as const },
  { ...DOWNLOADS, id: 'books', kind: 'folder' as const, format: 'epub' as const },
  { ...DOWNLOADS, id: 'links', kind: 'linkding' as const },
  { ...OFF, id: 'log', kind: 's3' as const, takesAutomatic: true },
];

function places(order = {}, setups = SETUPS, meta = {}) {
  const { direct, later } = routesOf({ ...ORDER, ...order }, { ...PAGE, ...meta }, setups);
  return [direct, ...later.map(({ destinationId, format }) => `${destinationId}.${format}`)].join(' ');
}

test('each destination that is on gets its own format', () => {
  expect(places({}, [DOWNLOADS])).toBe('downloads');
  expect(places()).toBe('downloads nas.zip books.epub links.html');
  expect(places({ destination: 'caller' })).toBe('caller nas.zip books.epub links.html');
  expect(places({}, SETUPS, { type: 'application/pdf' })).toBe('downloads nas.zip books.epub');
});

test('an automatic save goes only where it is ticked to go', () => {
  expect(places({ automatic: 'visit' }, [DOWNLOADS])).toBe('none');
  expect(places({ automatic: 'visit', inLibrary: false }, [DOWNLOADS])).toBe('none');
  expect(places({ automatic: 'visit' }, [{ ...OFF, takesAutomatic: true }])).toBe('none downloads.zip');
  expect(places({ automatic: 'watch' })).toBe('none log.zip');
  expect(places({ automatic: 'watch', destination: 'caller' })).toBe('caller log.zip');
});

test('an import goes nowhere, and a chapter only to the servers that keep pages', () => {
  expect(places({ destination: 'none' })).toBe('none');
  expect(places({ destination: 'downloads' })).toBe('downloads');
  expect(places({ destination: 'none', chapter: { url: '', title: '' } })).toBe('none links.html');
});

test('with Downloads off, only a copy that would be nowhere is downloaded', () => {
  expect(places({}, [OFF])).toBe('none');
  expect(places({ inLibrary: false }, [OFF, ...SETUPS.slice(1, 2)])).toBe('none nas.zip');
  expect(places({ inLibrary: false }, [OFF])).toBe('downloads');
  expect([routeOfUnkept(ORDER), routeOfUnkept({ ...ORDER, automatic: 'visit' })]).toEqual(['downloads', 'none']);
});
