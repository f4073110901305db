import { AwsV4Signer } from 'aws4fetch';
import { sha256 } from '../../../src/model/archive/checksum.ts';
import { type DeliveryTrouble, SaveError } from '../../../src/model/failure.ts';
import { type Ask, askServer, bodyOf, encodePath, expectStatus, type Redirects } from '../ask-server.ts';
import { folderAddress } from '../bucket-address.ts';
import type { Connect } from '../destination.ts';
import { fileDestination } from '../file-store.ts';

/** https://docs.aws.amazon.com/AmazonS3/latest/API/ErrorResponses.html */
const TROUBLES = new Map<string | undefined, DeliveryTrouble>([
  ['InvalidAccessKeyId', 'sign-in'],
  ['SignatureDoesNotMatch', 'sign-in'],
  ['RequestTimeTooSkewed', 'wrong-clock'],
  ['AuthorizationHeaderMalformed', 'wrong-region'],
  ['InvalidRegion', 'wrong-region'],
  ['IllegalLocationConstraintException', 'wrong-region'],
  ['PermanentRedirect', 'wrong-region'],
  ['NoSuchBucket', 'no-bucket'],
  ['InvalidBucketName', 'no-bucket'],
  ['EntityTooLarge', 'file-too-large'],
  ['RequestTimeout', 'server-trouble'],
]);

/** A browser hides the body of a redirect, and with it the error's code. */
const REDIRECTS: Redirects = { 'x-amz-bucket-region': 'wrong-region' };

export const connectTo: Connect = ({ setup, secret = '', signal }) => {
  let folder: Promise<URL> | undefined;

  const ask: Ask = async (name, request) => {
    folder ??= folderAddress(setup, listsBucket);
    return askAt(new URL(encodePath(name), await folder), request);
  };

  /** A bucket's own host lists its objects. A server's host lists the buckets, or refuses to. */
  async function listsBucket(prefix: string): Promise<boolean> {
    const query = `?list-type=2&max-keys=1&prefix=${encodeURIComponent(prefix)}`;
    const response = expectStatus(await askAt(new URL(query, setup.address)), [200, 400, 403, 404, 405, 501]);
    return response.ok && (await (await bodyOf(response)).text()).includes('<ListBucketResult');
  }

  async function askAt(url: URL, { method = 'GET', headers, body }: Parameters<Ask>[1] = {}): Promise<Response> {
    const signed = await new AwsV4Signer({
      url: url.href,
      method,
      headers,
      service: 's3',
      // When absent, it is read from the address.
      region: setup.region || undefined,
      accessKeyId: setup.user,
      secretAccessKey: secret,
    }).sign();
    const response = await askServer(signed.url, { method, headers: signed.headers, body }, signal, REDIRECTS);
    if (response.ok) return response;
    const code = TROUBLES.get(/<Code>(\w+)</.exec(await (await bodyOf(response)).text())?.[1]);
    if (code) throw new SaveError({ code, httpStatus: response.status });
    return response;
  }

  async function read(name: string): Promise<Blob | undefined> {
    const response = expectStatus(await ask(name), [200, 404]);
    return response.ok ? bodyOf(response) : undefined;
  }

  /** Not every compatible server knows the condition or the checksum, so the server's answer decides on each. */
  async function put(name: string, body: Blob, asked: { ifFree: boolean; withChecksum: boolean }): Promise<Response> {
    const headers = {
      ...(asked.ifFree && { 'if-none-match': '*' }),
      ...(asked.withChecksum && { 'x-amz-checksum-sha256': Uint8Array.fromHex(await sha256(body)).toBase64() }),
    };
    const response = await ask(name, { method: 'PUT', body, headers });
    // The name was free a moment ago.
    if (response.status === 501 && asked.ifFree) return put(name, body, { ...asked, ifFree: false });
    // A bucket with Object Lock takes nothing without one.
    if (response.status === 400 && !asked.withChecksum) return put(name, body, { ...asked, withChecksum: true });
    return response;
  }

  async function write(name: string, body: Blob, { overwrite }: { overwrite: boolean }): Promise<boolean> {
    const response = await put(name, body, { ifFree: !overwrite, withChecksum: false });
    const { ok, headers } = expectStatus(response, [200, 412]);
    if (ok && !headers.has('etag')) throw new SaveError('wrong-service');
    return ok;
  }

  async function remove(name: string): Promise<void> {
    expectStatus(await ask(name, { method: 'DELETE' }), [200, 204, 404]);
  }

  return fileDestination(setup.id, { read, write, remove });
};
