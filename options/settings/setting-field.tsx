import type { JSX } from 'preact';
import { useId, useRef, useState } from 'preact/hooks';
import { type Settings, SettingsSchema } from '../../src/model/rules/settings.ts';
import { t } from '../../src/platform/text.ts';
import { FileNameField } from './file-name-field.tsx';
import './settings.css';

export type SettingName = keyof Settings;

interface Props<Name> {
  name: Name;
  settings: Settings;
  /** Called with valid values only. */
  onChange: (changes: Partial<Settings>) => void;
}

type NameOf<Value> = { [Name in SettingName]: Settings[Name] extends Value ? Name : never }[SettingName];

/** A setting with a few named values. Each value has a text of its own. */
type ChoiceName = Exclude<NameOf<string>, 'fileName'>;
type ChoiceKey = { [Name in ChoiceName]: `setting_${Name}_${Settings[Name]}` }[ChoiceName];

export const settingLabel = (name: SettingName): string => t(`setting_${name}`);

/** The control for one setting, on the settings page and in a rule. */
export function SettingField({ name, settings, onChange }: Props<SettingName>): JSX.Element {
  if (name === 'fileName')
    return (
      <FileNameField isForDownloads template={settings.fileName} onChange={(fileName) => onChange({ fileName })} />
    );
  if (isChoice(name)) return <Choice name={name} settings={settings} onChange={onChange} />;
  if (isLimit(name, settings)) return <Limit name={name} settings={settings} onChange={onChange} />;
  return (
    <label class="switch">
      <input
        type="checkbox"
        checked={settings[name]}
        onChange={({ currentTarget }) => onChange({ [name]: currentTarget.checked })}
      />
      {settingLabel(name)}
    </label>
  );
}

const isChoice = (name: SettingName): name is ChoiceName => SettingsSchema.entries[name].wrapped.type === 'picklist';
const isLimit = (name: SettingName, settings: Settings): name is NameOf<number> => typeof settings[name] === 'number';

function Choice({ name, settings, onChange }: Props<ChoiceName>): JSX.Element {
  return (
    <label class="setting-value">
      {settingLabel(name)}
      <select
        value={settings[name]}
        onChange={({ currentTarget }) => onChange({ [name as string]: currentTarget.value })}
      >
        {SettingsSchema.entries[name].wrapped.options.map((option) => (
          <option key={option} value={option}>
            {t(`setting_${name}_${option}` as ChoiceKey)}
          </option>
        ))}
      </select>
    </label>
  );
}

function Limit({ name, settings, onChange }: Props<NameOf<number>>): JSX.Element {
  const [typed, setTyped] = useState<{ text: string; isValid: boolean }>();
  const atFocus = useRef(settings[name]);
  const faultId = useId();
  const [, { requirement: least }, { requirement: most }] = SettingsSchema.entries[name].wrapped.pipe;
  const isRefused = typed?.isValid === false;
  const commit = ({ validity, value, valueAsNumber }: HTMLInputElement): void => {
    setTyped({ text: value, isValid: validity.valid });
    // On the way to a refused 5000, the setting must not stay at 500.
    onChange({ [name]: validity.valid ? valueAsNumber : atFocus.current });
  };
  return (
    <div>
      <label class="setting-value">
        {settingLabel(name)}
        <input
          type="number"
          required
          step="any"
          min={least}
          max={most}
          value={typed?.text ?? settings[name]}
          aria-invalid={isRefused}
          aria-describedby={faultId}
          onFocus={() => (atFocus.current = settings[name])}
          onInput={({ currentTarget }) => commit(currentTarget)}
          onBlur={() => isRefused || setTyped(undefined)}
        />
      </label>
      <p id={faultId} class="bad small" role="alert">
        {isRefused && t('settingsRange', least, most, settings[name])}
      </p>
    </div>
  );
}
