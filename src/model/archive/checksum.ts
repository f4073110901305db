import * as v from 'valibot';

export const ChecksumSchema = v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/));

/** SHA-256, in hex. Text is taken as UTF-8. */
export async function sha256(content: Blob | Uint8Array<ArrayBuffer> | string): Promise<string> {
  const bytes = content instanceof Blob ? await content.bytes() : content;
  const digest = await crypto.subtle.digest(
    'SHA-256',
    typeof bytes === 'string' ? new TextEncoder().encode(bytes) : bytes,
  );
  return new Uint8Array(digest).toHex();
}
