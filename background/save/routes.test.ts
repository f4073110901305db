import { expect, test } from 'vitest';
import { DOWNLOADS } from '../../src/model/destinations/destination.ts';
import { routesAmong } from './routes.ts';

const OFF = { ...DOWNLOADS, takesSaves: false };
const SETUPS = [
  DOWNLOADS,
  { ...DOWNLOADS, id: 'nas', kind: 'webdav' as const, takesMarks: true },
  { ...DOWNLOADS, id: 'books', kind: 'folder' as const, format: 'epub' as const },
  { ...DOWNLOADS, id: 'links', kind: 'linkding' as const },
  { ...OFF, id: 'log', kind: 's3' as const, takesAutomatic: true },
];

function places(request = {}, setups = SETUPS) {
  const routes = routesAmong(setups, { purpose: 'button', formats: ['zip'], ...request });
  return routes
    .map(({ destination, format, withMarks }) => `${destination.id}.${format}${withMarks ? '*' : ''}`)
    .join(' ');
}

test('each destination that is on gets its own format, or else each that was asked for', () => {
  expect(places()).toBe('downloads.zip nas.zip* books.epub links.html');
  expect(places({ formats: ['html', 'md'] })).toBe(
    'downloads.html downloads.md nas.html* nas.md* books.epub links.html',
  );
  expect(places({ purpose: 'command' })).toBe('nas.zip* books.epub links.html');
  expect(places({}, [OFF])).toBe('');
});

test("the user's answer about notes holds for every file", () => {
  expect(places({ withMarks: true })).toBe('downloads.zip* nas.zip* books.epub* links.html*');
  expect(places({ withMarks: false })).toBe('downloads.zip nas.zip books.epub links.html');
});

test('an automatic save goes only where it is ticked to go', () => {
  expect(places({ purpose: 'background', trigger: 'visit' }, [DOWNLOADS])).toBe('');
  expect(places({ purpose: 'background', trigger: 'visit' }, [{ ...OFF, takesAutomatic: true }])).toBe('downloads.zip');
  expect(places({ purpose: 'command', trigger: 'watch' })).toBe('log.zip');
});

test('an import goes nowhere, and a chapter only to the servers that keep pages', () => {
  expect([places({ purpose: 'library' }), places({ purpose: 'chapter' })]).toEqual(['', 'links.html']);
});
