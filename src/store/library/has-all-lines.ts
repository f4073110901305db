import { isWaitingMessage } from '../../extract/filling.ts';

/** Whether a version's text has each paragraph of another's, but for those like "Loading…". */
export function hasAllLines(text: string, other: string): boolean {
  return new Set(text.split('\n')).isSupersetOf(
    new Set(other.split('\n').filter((line) => line && !isWaitingMessage(line))),
  );
}
