import { failureText } from '../src/archive/problem-text.ts';
import { interrupted } from './browser.ts';
import type { Call } from './call.ts';
import { printRemark } from './print.ts';

/** Keeps the browser open while the profile's destinations take their files, and says what has to wait for a later run. */
export async function awaitDeliveries(call: Call): Promise<void> {
  const unsent = await call('finishDeliveries', undefined).catch((error: unknown) => {
    // Ctrl-C loses no delivery, and the files that were written are still to be reported.
    if (interrupted.aborted) return [];
    throw error;
  });
  for (const { destination, files, failure } of unsent) {
    const waiting = `${files} ${files === 1 ? 'file is' : 'files are'} waiting for ${destination}.`;
    printRemark(failure ? `${waiting} ${failureText(failure)}` : waiting);
  }
}
