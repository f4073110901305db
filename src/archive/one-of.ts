/** Matches a whole name that is in a list. The list has white space between its names, each of which may be a pattern. */
export function oneOf(names: string, flags?: string): RegExp {
  return new RegExp(`^(${names.trim().split(/\s+/).join('|')})$`, flags);
}
