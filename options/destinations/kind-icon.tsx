import type { JSX } from 'preact';
import { type KindName, KINDS } from '../../src/model/destinations/kinds.ts';
import { Icon } from '../../src/ui/icon.tsx';

export function KindIcon({ kind }: { kind: KindName }): JSX.Element {
  return (
    <span class="kind-icon">
      <Icon shape={KINDS[kind].icon} size={20} />
    </span>
  );
}
