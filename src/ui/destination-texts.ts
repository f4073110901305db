import type messages from '../../_locales/en/destinations.json';
import type { DestinationSetup } from '../model/destinations/destination.ts';
import { texts } from '../platform/text.ts';

export const { t, count } = texts<typeof messages>();

export function nameOf({ name, kind, address }: DestinationSetup): string {
  return name || (kind === 'folder' ? address : t(`destinationKind_${kind}`));
}
