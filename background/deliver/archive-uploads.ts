/** What the archive servers share. */
import { sha256 } from '../../src/model/archive/checksum.ts';
import { type Ask, bodyOf, expectStatus } from './ask-server.ts';
import type { Parcel } from './destination.ts';

/** Only this many earlier uploads are compared with a file, since each has to be downloaded. */
const MOST_COMPARED = 10;

export function pageFile({ file, fileName }: Parcel): File {
  return new File([file], fileName.replace(/.*\//s, ''), { type: 'text/html' });
}

/** Whether one of the latest uploads of a bookmark is this file. Their paths come oldest first. */
export async function isAmong(file: Blob, paths: string[], ask: Ask): Promise<boolean> {
  const checksum = await sha256(file);
  for (const path of paths.slice(-MOST_COMPARED).reverse()) {
    // A copy that the server itself failed to make is listed without a file.
    const response = expectStatus(await ask(path), [200, 404, 500]);
    if (response.ok && (await sha256(await bodyOf(response))) === checksum) return true;
  }
  return false;
}
