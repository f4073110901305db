import type { JSX } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { FORMATS } from '../../src/model/archive/archive.ts';
import { type DestinationSetup, isFileStore, isServer } from '../../src/model/destinations/destination.ts';
import { kindOf } from '../../src/model/destinations/kinds.ts';
import { SaveError } from '../../src/model/failure.ts';
import { askToSendData } from '../../src/platform/browser-differences.ts';
import { chooseFolder } from '../../src/platform/chosen-folder.ts';
import { t } from '../../src/platform/text.ts';
import { storeDestination } from '../../src/store/destinations/destinations.ts';
import { nameOf } from '../../src/ui/destination-name.ts';
import { Trouble, useTrouble } from '../../src/ui/trouble.tsx';
import { FileNameField } from '../settings/file-name-field.tsx';
import { checkForm, type FormValues } from './check-form.ts';
import { FaultText, type FormState, ServerFields, TextField } from './form-fields.tsx';

interface Props {
  setup: DestinationSetup;
  isNew?: boolean;
  onDone: (isStored: boolean) => void;
}

export function DestinationForm({ setup, isNew = false, onDone }: Props): JSX.Element {
  const [values, setValues] = useState<FormValues>({ ...setup, secret: '', agreesToPlainHttp: false });
  const [submits, setSubmits] = useState(0);
  const { trouble, fail } = useTrouble();
  const element = useRef<HTMLFormElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    element.current?.querySelector<HTMLElement>(submits > 0 ? '[aria-invalid=true]' : 'input, button')?.focus();
  }, [submits]);

  const checked = checkForm(values, isNew ? undefined : setup);
  const form: FormState = {
    values,
    faults: submits > 0 ? checked.faults : {},
    change: (changes) => setValues((current) => ({ ...current, ...changes })),
  };
  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    setSubmits(submits + 1);
    if (Object.keys(checked.faults).length > 0) return;
    if (isServer(setup) && !(await askToSendData())) throw new SaveError('no-consent');
    await storeDestination(checked.setup, checked.access);
    onDone(true);
  };

  return (
    <form
      ref={element}
      class="card stack destination-form"
      aria-labelledby={titleId}
      noValidate
      onSubmit={(event) => void submit(event).catch(fail)}
    >
      <h3 id={titleId}>
        {isNew ? t('destinationNew', t(`destinationKind_${setup.kind}`)) : t('destinationEditing', nameOf(setup))}
      </h3>
      {kindOf(setup).place === 'folder' ? (
        <FolderField form={form} onError={fail} />
      ) : (
        <ServerFields form={form} hasSecret={!isNew} isPlainHttp={checked.isPlainHttp} />
      )}
      <div class="field-pair">
        <TextField form={form} name="name" label="destinationName" help="destinationNameHelp" />
        {isFileStore(setup) && <FormatField form={form} />}
      </div>
      {isFileStore(setup) && (
        <FileNameField template={values.fileName} onChange={(fileName) => form.change({ fileName })} />
      )}
      <Trouble text={trouble} />
      <div class="row">
        <button class="primary">{t('destinationSave')}</button>
        <button type="button" onClick={() => onDone(false)}>
          {t('destinationCancel')}
        </button>
      </div>
    </form>
  );
}

function FolderField({ form, onError }: { form: FormState; onError: (error: unknown) => void }): JSX.Element {
  const { values, faults, change } = form;
  const choose = async (): Promise<void> => {
    const folder = await chooseFolder();
    if (folder) change({ folder, address: folder.name });
  };
  return (
    <div class="row">
      {values.address && <b dir="auto">{values.address}</b>}
      <button type="button" aria-invalid={faults.folder !== undefined} onClick={() => void choose().catch(onError)}>
        {t(values.address ? 'destinationChooseOther' : 'destinationChoose')}
      </button>
      <FaultText fault={faults.folder} />
    </div>
  );
}

function FormatField({ form: { values, change } }: { form: FormState }): JSX.Element {
  return (
    <label class="stack field">
      {t('destinationFormat')}
      <select
        value={values.format ?? ''}
        onChange={({ currentTarget }) => change({ format: FORMATS.find((format) => format === currentTarget.value) })}
      >
        <option value="">{t('destinationFormatAsSaved')}</option>
        {FORMATS.map((format) => (
          <option key={format} value={format}>
            {t(`format_${format}`)}
          </option>
        ))}
      </select>
    </label>
  );
}
