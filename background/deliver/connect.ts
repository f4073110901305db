import { type DestinationSetup, isServer } from '../../src/model/destinations/destination.ts';
import { SaveError } from '../../src/model/failure.ts';
import { maySendData } from '../../src/platform/browser-differences.ts';
import { loadAccess } from '../../src/store/destinations/destinations.ts';
import type { Connect, Destination } from './destination.ts';

/** Each file is named after its kind. */
const KINDS = import.meta.glob<Connect>(['./kinds/*.ts', '!**/*.test.ts'], { eager: true, import: 'connectTo' });

export async function connect(setup: DestinationSetup, signal: AbortSignal): Promise<Destination> {
  if (isServer(setup) && !(await maySendData())) throw new SaveError('no-consent');
  const connectTo = KINDS[`./kinds/${setup.kind}.ts`];
  if (!connectTo) throw new Error(`There is no file background/deliver/kinds/${setup.kind}.ts.`);
  return connectTo({ ...(await loadAccess(setup.id)), setup, signal });
}
