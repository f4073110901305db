import { liveOf, type Observation } from '../observation.ts';

/** A noscript element shows where the page may run no script. The capture script runs even there, so layout tells. */
export function observeNoscripts({ records }: Observation): void {
  for (const noscript of document.querySelectorAll('noscript')) {
    const record = records.get(noscript);
    if (record && noscript.checkVisibility()) liveOf(record).shown = true;
  }
}
