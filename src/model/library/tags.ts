export const TAG_SEPARATOR = /[,;，、،]/;

/** A tag as the library keeps it, so that `#Birds ` and `birds` are one. */
export function tagName(typed: string): string {
  return typed.trim().replace(/^#/, '').trim().replace(/\s+/g, ' ').normalize().toLowerCase();
}

export function distinctTags(names: string[]): string[] {
  return [...new Set(names.map(tagName).filter(Boolean))];
}

/** The tags in a line as people type it. */
export function parseTags(typed: string): string[] {
  return distinctTags(typed.split(TAG_SEPARATOR));
}

/** An imported tag keeps its capitals. Of two spellings, the first stays. */
export function withTags(tags: string[], more: string[]): string[] {
  return [...Map.groupBy([...tags, ...more], tagName).values()].flatMap((spellings) => spellings.slice(0, 1));
}
