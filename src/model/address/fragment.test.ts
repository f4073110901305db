import { afterEach, expect, test } from 'vitest';
import { onlyScrolls } from './fragment.ts';

afterEach(() => document.body.replaceChildren());

const TABS = '<a href="#inbox">In</a><a href="#sent">Out</a><div id="inbox">Mail</div><div id="sent" hidden></div>';

test.each([
  ['install', '<h2 id="install">Install</h2>', true],
  ['caf%C3%A9+1', '<h2 id="café+1">Café</h2>', true],
  ['notes', '<a name="notes"></a>', true],
  ['usage:~:text=run', '<a id="user-content-usage"></a>', true],
  ['top', '', true],
  ['gid=77', '<div id="grid"></div>', false],
  ['inbox', '<div id="app"></div>', false],
  ['inbox', TABS, false],
])('#%s on %s only scrolls: %s', (fragment, markup, scrolls) => {
  document.body.innerHTML = markup;
  expect(onlyScrolls(fragment)).toBe(scrolls);
});
