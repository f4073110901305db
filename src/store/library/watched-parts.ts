/** What a page keeps for its comparisons: the user's choice of parts, and what its loads have shown. */
import { type Part, type WatchedParts, withoutPart, withParts } from '../../model/automatic/watched-parts.ts';
import { type Edit, editPages } from './page-edits.ts';

/** Pages are listed all at once, so each stays small. */
const MOST_OBSERVED = 400;

export function addParts(pageId: number, list: keyof WatchedParts, parts: Part[]): Promise<Edit> {
  return editPages([pageId], ({ watchedParts }) => ({ watchedParts: withParts(watchedParts, { [list]: parts }) }));
}

export function removePart(pageId: number, list: keyof WatchedParts, part: Part): Promise<Edit> {
  return editPages([pageId], ({ watchedParts }) => ({ watchedParts: withoutPart(watchedParts, list, part) }));
}

/** The oldest facts make room. */
export async function noteObserved(pageId: number, facts: string[]): Promise<void> {
  if (facts.length === 0) return;
  await editPages([pageId], ({ observed = [] }) => ({
    observed: [...new Set(observed).difference(new Set(facts)), ...facts].slice(-MOST_OBSERVED),
  }));
}
