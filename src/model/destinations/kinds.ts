import { Archive, Bookmark, BookOpen, Cloud, Download, Folder, type IconNode, Server } from 'lucide';
import * as typed from './typed-destination.ts';

export type FieldName = 'address' | 'user' | 'secret' | 'bucket' | 'region';

/** `label` and `help` are keys of `_locales/en/destinations.json`. */
export interface Field<Text = string> {
  clean: typed.Clean;
  label: Text;
  help?: Text;
  example?: string;
}

export interface Kind<Text = string> {
  icon: IconNode;
  /** The browser's own place is always there, a folder is chosen in a dialog, and a server has a sign-in. */
  place: 'browser' | 'folder' | 'server';
  /** Files under names of ours, in any format; or pages under their addresses, as HTML only. */
  keeps?: 'files' | 'pages';
  /** What its form asks for, in this order. */
  fields?: Partial<Record<FieldName, Field<Text>>>;
}

const ADDRESS = { clean: typed.serverAddress, label: 'destinationAddress' } as const;
const ARCHIVE_SERVER = { place: 'server', keeps: 'pages' } as const;
const ARCHIVE_ADDRESS = {
  ...ADDRESS,
  clean: typed.archiveServerAddress,
  help: 'destinationAddressHelp_server',
} as const;
const API_TOKEN = { clean: typed.token, label: 'destinationSecret_server' } as const;

/** In the order that they are offered. Each sends through the file of its name in `background/deliver/kinds`. */
export const KINDS = {
  downloads: { icon: Download, place: 'browser' },
  folder: { icon: Folder, place: 'folder', keeps: 'files' },
  webdav: {
    icon: Server,
    place: 'server',
    keeps: 'files',
    fields: {
      address: {
        ...ADDRESS,
        help: 'destinationAddressHelp_webdav',
        example: 'https://cloud.example.com/remote.php/dav/files/ann/Pages/',
      },
      user: { clean: typed.trimmed, label: 'destinationUser_webdav' },
      secret: { clean: typed.asTyped, label: 'destinationSecret_webdav', help: 'destinationSecretHelp_webdav' },
    },
  },
  s3: {
    icon: Cloud,
    place: 'server',
    keeps: 'files',
    fields: {
      address: { ...ADDRESS, help: 'destinationAddressHelp_s3', example: 'https://s3.eu-west-1.amazonaws.com' },
      bucket: { clean: typed.bucketPath, label: 'destinationBucket', help: 'destinationBucketHelp' },
      region: { clean: typed.trimmed, label: 'destinationRegion', help: 'destinationRegionHelp' },
      user: { clean: typed.token, label: 'destinationUser_s3' },
      secret: { clean: typed.token, label: 'destinationSecret_s3', help: 'destinationSecretHelp_s3' },
    },
  },
  linkding: {
    ...ARCHIVE_SERVER,
    icon: Bookmark,
    fields: {
      address: { ...ARCHIVE_ADDRESS, example: 'https://linkding.example.com' },
      secret: { ...API_TOKEN, help: 'destinationSecretHelp_linkding' },
    },
  },
  karakeep: {
    ...ARCHIVE_SERVER,
    icon: Archive,
    fields: {
      address: { ...ARCHIVE_ADDRESS, example: 'https://karakeep.example.com' },
      secret: { ...API_TOKEN, help: 'destinationSecretHelp_karakeep' },
    },
  },
  readeck: {
    ...ARCHIVE_SERVER,
    icon: BookOpen,
    fields: {
      address: { ...ARCHIVE_ADDRESS, example: 'https://readeck.example.com' },
      secret: { ...API_TOKEN, help: 'destinationSecretHelp_readeck' },
    },
  },
} as const satisfies Record<string, Kind>;

export type KindName = keyof typeof KINDS;

export const KIND_NAMES = Object.keys(KINDS) as KindName[];

export function kindOf({ kind }: { kind: KindName }): Kind {
  return KINDS[kind];
}
