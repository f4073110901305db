import { expect, test } from 'vitest';
import { lacksItsToken, publicAddress, withoutTokens } from './address-tokens.ts';

const SITE = 'https://example.test';

test.each([
  ['/?sessionid=a1&csrf_token=b2', '/'],
  ['/doc?access_token=a1&id=7&api_key=b2#part', '/doc?id=7#part'],
  ['/doc?token=f00dcafe&auth=f00dcafe&page=2', '/doc?page=2'],
  ['/feed?feed_token=f00dcafe&auth[token]=f00dcafe&osCsid=a1', '/feed'],
  ['/back?code=f00dcafef00dcafe&state=x', '/back?state=x'],
  ['/cart;jsessionid=A1B2?item=3', '/cart?item=3'],
  ['/back#access_token=a1&state=x', '/back#state=x'],
  ['/#/inbox?sid=0123456789abcdef&tab=2', '/#/inbox?tab=2'],
  ['/?t=eyJhbGciOiJub25lIn0.eyJzdWIiOiIxIn0.c2ln', '/'],
  ['/login?next=%2Finbox%3Fsessionid%3Da1%26box%3D2', '/login?next=%2Finbox%3Fbox%3D2'],
])('%s becomes %s', (given, clean) => {
  expect(withoutTokens(SITE + given)).toBe(SITE + clean);
});

test.each([
  '/doc?id=7&key=Zk3v9QpL&rlkey=abc123def456&share_token=Zk3v9QpL',
  '/o/report.pdf?alt=media&token=f00dcafe',
  '/report.pdf?X-Amz-Signature=f00dcafe&X-Amz-Security-Token=f00dcafe',
  '/share/view?token=Zk3v9QpL',
  '/find?ticket=INC0012345678&session=keynote_2024a&auth=Dickens',
  '/prices?token=ETH&auth=12&sid=20240117&session=2024-spring-sitting',
  '/search?q=a%3Db&pageToken=CAoQAA&empty=&flag#x=1',
])('%s names a document, and stays', (address) => {
  expect(withoutTokens(SITE + address)).toBe(SITE + address);
});

test.each(['token', 'sid', 'auth'])('two documents that only a %s tells apart keep two addresses', (name) => {
  const [one, other] = ['f00dcafe01234', 'f00dcafe01235'].map((token) =>
    publicAddress(`${SITE}/view?${name}=${token}`),
  );
  expect(one).not.toBe(other);
  expect(one + other).not.toContain('f00dcafe');
  expect([publicAddress(one), lacksItsToken(one)]).toEqual([one, true]);
});
