/** The path itself, or else one like `name (7).html`, so that no file takes the place of another. */
export function freePath(path: string, taken: ReadonlyMap<string, unknown>): string {
  // Counting on from the number of files finds a free one at once, however many share the name.
  let free = path;
  for (let number = taken.size + 1; taken.has(free); number++) free = path.replace(/(\.[^./]*)?$/, ` (${number})$1`);
  return free;
}
