import { type Access, type DestinationSetup, isSameServer } from '../../src/model/destinations/destination.ts';
import { type Field, type FieldName, kindOf } from '../../src/model/destinations/kinds.ts';
import { isUnencrypted, type TypingFault } from '../../src/model/destinations/typed-destination.ts';

/** A destination's form as it stands. An empty secret keeps the stored one. */
export interface FormValues extends DestinationSetup {
  secret: string;
  folder?: FileSystemDirectoryHandle;
  agreesToPlainHttp: boolean;
}

export type Faults = Partial<Record<keyof FormValues, TypingFault | 'other_server' | 'no_folder' | 'not_agreed'>>;

interface CheckedForm {
  setup: DestinationSetup;
  /** Absent where the stored one stays. */
  access?: Access;
  faults: Faults;
  /** Whether the user is still to be warned of this server. */
  isPlainHttp: boolean;
}

/** `stored` is absent for a new destination. */
export function checkForm(values: FormValues, stored?: DestinationSetup): CheckedForm {
  const { place, fields = {} } = kindOf(values);
  const cleaned = { ...values, name: values.name.trim() };
  const faults: Faults = {};
  for (const [name, { clean }] of Object.entries(fields) as [FieldName, Field][]) {
    const result = clean(values[name]);
    if (typeof result === 'string') cleaned[name] = result;
    else faults[name] = result.fault;
  }
  const { secret, folder, agreesToPlainHttp, ...setup } = cleaned;
  if (place === 'folder') {
    if (!folder && !stored) faults.folder = 'no_folder';
    return { setup, access: folder && { folder }, faults, isPlainHttp: false };
  }

  // A stored secret, and an agreement to plain HTTP, hold only for the server that they were given for.
  const isKnownServer = stored !== undefined && isSameServer(stored, setup);
  const lacksSecret = !values.secret && (faults.secret !== undefined || setup.user !== '');
  if (lacksSecret) faults.secret = stored ? 'other_server' : 'empty';
  if (lacksSecret && isKnownServer) delete faults.secret;

  const isPlainHttp = !isKnownServer && !faults.address && isUnencrypted(setup.address);
  if (isPlainHttp && !agreesToPlainHttp) faults.agreesToPlainHttp = 'not_agreed';
  return { setup, access: secret ? { secret } : undefined, faults, isPlainHttp };
}
