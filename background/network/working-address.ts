import { TIMEOUTS } from '../../src/fetch/exchange.ts';
import { ConnectionError } from '../../src/fetch/connection-error.ts';
import type { ConnectionTrouble } from '../../src/model/archive/asset.ts';
import type { TypedAddress } from '../../src/model/save.ts';
import { webTransport } from './web-transport.ts';

/**
 * An address that was typed without a scheme keeps its `https`, unless only `http` gets an answer. A bad certificate is
 * no reason to do without encryption.
 */
export async function workingAddress({ url, isSchemeGuessed }: TypedAddress): Promise<string> {
  if (!isSchemeGuessed || (await knock(url)) !== 'network') return url;
  const plain = url.replace(/^https:/, 'http:');
  return (await knock(plain)) === 'answered' ? plain : url;
}

/** Asks for the front page's headers, without cookies: the page itself may be a link that works only once. */
function knock(url: string): Promise<ConnectionTrouble | 'answered'> {
  const hop = { url: new URL('/', url), method: 'HEAD', accept: '*/*', cookies: 'none', cache: 'no-store' } as const;
  return webTransport(hop, AbortSignal.timeout(TIMEOUTS.headersMs)).then(
    () => 'answered',
    (error: unknown) => (error instanceof ConnectionError ? error.reason : 'network'),
  );
}
