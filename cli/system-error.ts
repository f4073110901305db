import { getSystemErrorMap } from 'node:util';

/** "permission denied", without the code, the call and the path that Node puts around it. */
export function reasonOf(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}
