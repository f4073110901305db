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
  ['sent', '<a id="inbox" href="#inbox">Inbox</a> <a id="sent" href="#sent">Sent</a>', false],
  ['use', '<h2 id="use"><a href="#use">Use</a></h2>', true],
  ['one', '<style>p{display:none} :target{display:block}</style><a href="#two">2</a><p id="one"><p id="two">', false],
])('#%s on %s only scrolls: %s', (fragment, markup, scrolls) => {
  document.body.innerHTML = markup;
  const parsed = new DOMParser().parseFromString(markup, 'text/html');
  expect([onlyScrolls(fragment), onlyScrolls(fragment, parsed)]).toEqual([scrolls, scrolls]);
});
