import type { TextPassage } from '../../model/automatic/comparison.ts';
import { clockMask } from './clocks.ts';
import { maskCounters } from './counters.ts';

/** Masking is slow. What a longer page has beyond this is compared as it stands. */
const MOST_MASKED_CHARACTERS = 1_000_000;

/** Gives each passage of a page its gist: its text with the clocks, counters and tokens masked. */
export function setGists(passages: TextPassage[], language: string): void {
  let characters = 0;
  const masked = passages.filter(({ text }) => (characters += text.length) <= MOST_MASKED_CHARACTERS);
  const maskClocks = clockMask(masked, language);
  for (const passage of masked) passage.gist = maskCounters(maskClocks(passage));
}

/** A title may begin with the number of unread messages. */
export function titlePassage(title: string): TextPassage {
  const passage: TextPassage = { kind: 'title', text: title, gist: title };
  setGists([passage], 'en');
  return { ...passage, gist: passage.gist.replace(/^\(\d{1,3}\+?\) /, '') };
}
