import { type Access, type DestinationSetup, isSameServer } from '../../src/model/destinations/destination.ts';
import {
  type AddressFault,
  bucketPath,
  isUnencrypted,
  secretOf,
  serverAddress,
} from '../../src/model/destinations/typed-destination.ts';

/** A destination's form as it stands. An empty secret keeps the stored one. */
export interface Draft extends DestinationSetup {
  secret: string;
  folder?: FileSystemDirectoryHandle;
  agreesToPlainHttp: boolean;
}

type Fault = AddressFault | 'empty' | 'not_a_token' | 'other_server' | 'no_folder' | 'not_agreed';

export type Faults = Partial<Record<keyof Draft, Fault>>;

export interface CheckedDraft {
  setup: DestinationSetup;
  /** Absent where the stored one stays. */
  access?: Access;
  faults: Faults;
  /** Whether the user is still to be warned of this server. */
  isPlainHttp: boolean;
}

/** `stored` is absent for a new destination. */
export function checkDraft(draft: Draft, stored?: DestinationSetup): CheckedDraft {
  const { secret: typed, folder, agreesToPlainHttp, ...fields } = draft;
  const { kind } = fields;
  const setup = { ...fields, name: fields.name.trim(), user: fields.user.trim(), region: fields.region.trim() };
  if (kind === 'folder') {
    const faults: Faults = folder || stored ? {} : { folder: 'no_folder' };
    return { setup, access: folder && { folder }, faults, isPlainHttp: false };
  }

  const faults: Faults = {};
  const address = serverAddress(fields.address, kind);
  if (address instanceof URL) setup.address = address.href;
  else faults.address = address;
  setup.bucket = bucketPath(fields.bucket);
  if (kind === 's3' && !setup.bucket) faults.bucket = 'empty';
  if (kind === 's3' && !secretOf(setup.user, kind)) faults.user = setup.user ? 'not_a_token' : 'empty';

  // A stored secret, and an agreement to plain HTTP, hold only for the server that they were given for.
  const isKnownServer = stored !== undefined && isSameServer(stored, setup);
  const secret = typed ? secretOf(typed, kind) : undefined;
  const needsSecret = !isKnownServer && (kind !== 'webdav' || setup.user !== '');
  if (typed && secret === undefined) faults.secret = 'not_a_token';
  if (!typed && needsSecret) faults.secret = stored ? 'other_server' : 'empty';

  const isPlainHttp = !isKnownServer && !faults.address && isUnencrypted(setup.address);
  if (isPlainHttp && !agreesToPlainHttp) faults.agreesToPlainHttp = 'not_agreed';
  return { setup, access: secret === undefined ? undefined : { secret }, faults, isPlainHttp };
}
