import type { JSX } from 'preact';
import { useId } from 'preact/hooks';
import type { DestinationKind } from '../../src/model/destinations/destination.ts';
import { t } from '../../src/ui/destination-texts.ts';
import type { Draft, Faults } from './check-draft.ts';

const EXAMPLES: Partial<Record<DestinationKind, string>> = {
  webdav: 'https://cloud.example.com/remote.php/dav/files/ann/Pages/',
  s3: 'https://s3.eu-west-1.amazonaws.com',
};

export interface FormState {
  draft: Draft;
  faults: Faults;
  change: (changes: Partial<Draft>) => void;
}

interface ServerProps {
  form: FormState;
  hasSecret: boolean;
  isPlainHttp: boolean;
}

export function ServerFields({ form, hasSecret, isPlainHttp }: ServerProps): JSX.Element | null {
  const { kind } = form.draft;
  if (kind === 'downloads' || kind === 'folder') return null;
  // The kinds that need only an address and a token share their labels.
  const labels = kind === 'webdav' || kind === 's3' ? kind : 'server';
  return (
    <>
      <TextField
        form={form}
        field="address"
        label={t('destinationAddress')}
        help={t(`destinationAddressHelp_${labels}`)}
        placeholder={EXAMPLES[kind] ?? `https://${kind}.example.com`}
      />
      {isPlainHttp && <PlainHttpWarning form={form} />}
      {kind === 's3' && (
        <div class="field-pair">
          <TextField form={form} field="bucket" label={t('destinationBucket')} help={t('destinationBucketHelp')} />
          <TextField form={form} field="region" label={t('destinationRegion')} help={t('destinationRegionHelp')} />
        </div>
      )}
      <div class="field-pair">
        {labels !== 'server' && <TextField form={form} field="user" label={t(`destinationUser_${labels}`)} />}
        <TextField
          form={form}
          field="secret"
          label={t(`destinationSecret_${labels}`)}
          help={t(`destinationSecretHelp_${kind}`)}
          placeholder={hasSecret ? t('destinationSecretKept') : undefined}
        />
      </div>
    </>
  );
}

function PlainHttpWarning({ form: { draft, faults, change } }: { form: FormState }): JSX.Element {
  return (
    <div class="notice warn stack">
      <p role="alert">{t('destinationPlainHttp')}</p>
      <label class="tick">
        <input
          type="checkbox"
          checked={draft.agreesToPlainHttp}
          aria-invalid={faults.agreesToPlainHttp !== undefined}
          onChange={({ currentTarget }) => change({ agreesToPlainHttp: currentTarget.checked })}
        />
        {t('destinationPlainHttpAgree')}
      </label>
      <FaultText fault={faults.agreesToPlainHttp} />
    </div>
  );
}

interface TextProps {
  form: FormState;
  field: 'name' | 'address' | 'user' | 'secret' | 'bucket' | 'region';
  label: string;
  help?: string;
  placeholder?: string;
}

export function TextField({
  form: { draft, faults, change },
  field,
  label,
  help,
  placeholder,
}: TextProps): JSX.Element {
  const id = useId();
  const fault = faults[field];
  return (
    <div class="stack field">
      <label for={id}>{label}</label>
      <input
        id={id}
        {...(field === 'secret' ? { type: 'password' } : { type: 'text' })}
        dir={field === 'name' ? 'auto' : 'ltr'}
        value={draft[field]}
        placeholder={placeholder}
        autocomplete="off"
        spellcheck={false}
        aria-invalid={fault !== undefined}
        aria-describedby={`${id}-help`}
        onInput={({ currentTarget }) => change({ [field]: currentTarget.value })}
      />
      <div id={`${id}-help`}>{fault ? <FaultText fault={fault} /> : <p class="muted small">{help}</p>}</div>
    </div>
  );
}

export function FaultText({ fault }: { fault: Faults[keyof Faults] }): JSX.Element | null {
  return fault ? <p class="bad small">{t(`destinationFault_${fault}`)}</p> : null;
}
