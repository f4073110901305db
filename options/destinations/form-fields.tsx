import type { JSX } from 'preact';
import { useId } from 'preact/hooks';
import { type Field, type FieldName, type Kind, KINDS } from '../../src/model/destinations/kinds.ts';
import { t } from '../../src/platform/text.ts';
import type { FormValues, Faults } from './check-form.ts';

type Text = Parameters<typeof t>[0];

export interface FormState {
  values: FormValues;
  faults: Faults;
  change: (changes: Partial<FormValues>) => void;
}

interface ServerProps {
  form: FormState;
  hasSecret: boolean;
  isPlainHttp: boolean;
}

export function ServerFields({ form, hasSecret, isPlainHttp }: ServerProps): JSX.Element {
  // This type makes the checker ask for every text that a kind names.
  const { fields: { address, ...others } = {} }: Kind<Text> = KINDS[form.values.kind];
  const kept = hasSecret ? t('destinationSecretKept') : undefined;
  return (
    <>
      {address && <TextField form={form} name="address" {...address} />}
      {isPlainHttp && <PlainHttpWarning form={form} />}
      <div class="field-pair">
        {(Object.entries(others) as [FieldName, Field<Text>][]).map(([name, field]) => (
          <TextField key={name} form={form} name={name} {...field} example={name === 'secret' ? kept : field.example} />
        ))}
      </div>
    </>
  );
}

function PlainHttpWarning({ form: { values, faults, change } }: { form: FormState }): JSX.Element {
  return (
    <div class="notice warn stack">
      <p role="alert">{t('destinationPlainHttp')}</p>
      <label class="tick">
        <input
          type="checkbox"
          checked={values.agreesToPlainHttp}
          aria-invalid={faults.agreesToPlainHttp !== undefined}
          onChange={({ currentTarget }) => change({ agreesToPlainHttp: currentTarget.checked })}
        />
        {t('destinationPlainHttpAgree')}
      </label>
      <FaultText fault={faults.agreesToPlainHttp} />
    </div>
  );
}

interface TextProps extends Omit<Field<Text>, 'clean'> {
  form: FormState;
  name: FieldName | 'name';
}

export function TextField({ form: { values, faults, change }, name, label, help, example }: TextProps): JSX.Element {
  const id = useId();
  const fault = faults[name];
  return (
    <div class="stack field">
      <label for={id}>{t(label)}</label>
      <input
        id={id}
        {...(name === 'secret' ? { type: 'password' } : { type: 'text' })}
        dir={name === 'name' ? 'auto' : 'ltr'}
        value={values[name]}
        placeholder={example}
        autocomplete="off"
        spellcheck={false}
        aria-invalid={fault !== undefined}
        aria-describedby={`${id}-help`}
        onInput={({ currentTarget }) => change({ [name]: currentTarget.value })}
      />
      <div id={`${id}-help`}>{fault ? <FaultText fault={fault} /> : <p class="muted small">{help && t(help)}</p>}</div>
    </div>
  );
}

export function FaultText({ fault }: { fault: Faults[keyof Faults] }): JSX.Element | null {
  return fault ? <p class="bad small">{t(`destinationFault_${fault}`)}</p> : null;
}
