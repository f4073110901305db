import type { DestinationSetup } from '../../src/model/destinations/destination.ts';

/**
 * The bucket goes into the path, unless the address has it already, as providers often show it. Only the server can tell
 * `pages.nyc3.example.com`, the host of the bucket `pages`, from `pages.example.com`, a server that has such a bucket.
 */
export async function folderAddress(
  { address, bucket }: Pick<DestinationSetup, 'address' | 'bucket'>,
  listsBucket: (prefix: string) => Promise<boolean>,
): Promise<URL> {
  const [name = '', ...folders] = bucket.split('/');
  const { hostname, pathname } = new URL(address);
  const pathOf = (parts: string[]): string => parts.map((part) => `${part}/`).join('');
  const isInAddress =
    hostname.startsWith(`${name}.s3`) ||
    pathname.endsWith(`/${name}/`) ||
    (hostname.startsWith(`${name}.`) && (await listsBucket(pathOf(folders))));
  const parts = isInAddress ? folders : [name, ...folders];
  return new URL(pathOf(parts.map(encodeURIComponent)), address);
}
