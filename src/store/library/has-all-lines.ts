import { isWaitingMessage } from '../../extract/filling.ts';

/** Whether a version's text has each paragraph of another's, but for those like "Loading…". The last may be cut short. */
export function hasAllLines(text: string, other: string): boolean {
  const lines = other.split('\n').filter((line) => line && !isWaitingMessage(line));
  const last = lines.pop() ?? '';
  return new Set(text.split('\n')).isSupersetOf(new Set(lines)) && `\n${text}`.includes(`\n${last}`);
}
