import * as v from 'valibot';

/** A part of a page that the user pointed at, to be found again in its later versions. */
const PartSchema = v.object({
  /** The start of its text at that time. Empty for a picture without a description. */
  label: v.string(),
  tag: v.string(),
  /** Of an ignored part: whether that is the element's picture, and not its text. */
  isPicture: v.optional(v.boolean()),
  /** Hashes of the descriptions that fitted no other element, by the kind of description. */
  signs: v.record(v.string(), v.string()),
});

export type Part = v.InferOutput<typeof PartSchema>;

/** Which changes of a page are announced. What is stored does not depend on it. */
export const WatchedPartsSchema = v.object({
  /** If there are any, only changes within these count. */
  picked: v.array(PartSchema),
  ignored: v.array(PartSchema),
});

export type WatchedParts = v.InferOutput<typeof WatchedPartsSchema>;

export const WHOLE_PAGE: WatchedParts = { picked: [], ignored: [] };

export function keyOfPart({ tag, isPicture = false, signs }: Part): string {
  return JSON.stringify([tag, isPicture, signs]);
}

export function withParts(own = WHOLE_PAGE, more: Partial<WatchedParts> = {}): WatchedParts {
  const distinct = (parts: Part[]): Part[] => [...new Map(parts.map((part) => [keyOfPart(part), part])).values()];
  return {
    picked: distinct([...own.picked, ...(more.picked ?? [])]),
    ignored: distinct([...own.ignored, ...(more.ignored ?? [])]),
  };
}

export function withoutPart({ picked, ignored } = WHOLE_PAGE, list: keyof WatchedParts, part: Part): WatchedParts {
  const parts = { picked, ignored };
  return { ...parts, [list]: parts[list].filter((other) => keyOfPart(other) !== keyOfPart(part)) };
}
