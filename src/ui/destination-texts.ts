import type messages from '../../_locales/en/destinations.json';
import type { DestinationSetup } from '../model/destinations/destination.ts';
import { KINDS } from '../model/destinations/kinds.ts';
import { texts } from '../platform/text.ts';

export const { t, count } = texts<typeof messages>();

export function nameOf({ name, kind, address }: DestinationSetup): string {
  return name || (KINDS[kind].place === 'folder' ? address : t(`destinationKind_${kind}`));
}
