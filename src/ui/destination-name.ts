import type { DestinationSetup } from '../model/destinations/destination.ts';
import { KINDS } from '../model/destinations/kinds.ts';
import { t } from '../platform/text.ts';

export function nameOf({ name, kind, address }: DestinationSetup): string {
  return name || (KINDS[kind].place === 'folder' ? address : t(`destinationKind_${kind}`));
}
