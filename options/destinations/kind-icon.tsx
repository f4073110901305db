import { Archive, Bookmark, BookOpen, Cloud, Download, Folder, type IconNode, Server } from 'lucide';
import type { JSX } from 'preact';
import type { DestinationKind } from '../../src/model/destinations/destination.ts';
import { Icon } from '../../src/ui/icon.tsx';

const SHAPES: Partial<Record<DestinationKind, IconNode>> = {
  downloads: Download,
  folder: Folder,
  s3: Cloud,
  linkding: Bookmark,
  karakeep: Archive,
  readeck: BookOpen,
};

export function KindIcon({ kind }: { kind: DestinationKind }): JSX.Element {
  return (
    <span class="kind-icon">
      <Icon shape={SHAPES[kind] ?? Server} size={20} />
    </span>
  );
}
