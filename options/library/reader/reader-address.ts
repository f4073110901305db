/** With a query, the reader opens at its first match. */
export function readerAddress(versionId: number, query = ''): string {
  return `#library/${versionId}${query && `?${new URLSearchParams({ find: query })}`}`;
}

export function readerPlace(fragment: string): { id: number; query: string } | undefined {
  const [, id, parameters] = /^#library\/(\d+)(\?.*)?/.exec(fragment) ?? [];
  return id ? { id: Number(id), query: new URLSearchParams(parameters).get('find') ?? '' } : undefined;
}

/** Pages come from imports and backups too, so an address may be anything. */
export function webAddress(url: string): string | undefined {
  return /^https?:/.test(url) ? url : undefined;
}
