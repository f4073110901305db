import type { ComponentChildren, JSX } from 'preact';
import { useId } from 'preact/hooks';
import * as v from 'valibot';
import { extractField, extractLinks } from '../../src/extract/index.ts';
import { orNothing } from '../../src/model/or-nothing.ts';
import {
  type Descriptor,
  DESCRIPTOR_FIELDS,
  type DescriptorField,
  SearchUrlSchema,
} from '../../src/model/rules/descriptor.ts';
import { t } from '../../src/platform/text.ts';
import './descriptors.css';
import { LiveTest } from './live-test.tsx';

const EXAMPLES: Record<DescriptorField, string> = {
  title: 'meta:og:title',
  author: 'label:Author(s):',
  cover: 'css:.cover img',
  language: 'literal:en',
  chapterTitle: 'class:chapter-title',
  chapterNumber: 'css:h1',
};

type List = 'chapters' | 'images' | 'search';

interface Props {
  descriptor: Descriptor | undefined;
  /** Called with nothing once every field is empty. */
  onChange: (descriptor: Descriptor | undefined) => void;
  /** The site that the rule is for, to suggest addresses. */
  site: string;
}

export function DescriptorEditor({ descriptor = {}, onChange, site }: Props): JSX.Element {
  const origin = `https://${/[\w-]+(\.[\w-]+)+/.exec(site)?.[0] ?? 'example.com'}`;
  const change = (changes: Descriptor): void => onChange(withoutBlanks({ ...descriptor, ...changes }));
  const changeList = <Name extends List>(list: Name, changes: Descriptor[Name]): void =>
    change({ [list]: withoutBlanks({ ...descriptor[list], ...changes }) });
  const filterFields = (list: List, selector: string, contains: string): JSX.Element => (
    <>
      <TextField
        label={t('descriptorSelector')}
        example={selector}
        value={descriptor[list]?.selector}
        faultIn={selectorFault}
        onInput={(value) => changeList(list, { selector: value })}
      />
      <TextField
        label={t('descriptorContains')}
        example={contains}
        value={descriptor[list]?.contains}
        onInput={(value) => changeList(list, { contains: value })}
      />
    </>
  );

  return (
    <div class="descriptor stack">
      <p class="muted">{t('descriptorIntro')}</p>
      <Group title={t('descriptorChapters')}>
        {filterFields('chapters', '.chapter-list', '/chapter/')}
        <label>
          {t('descriptorOrder')}
          <select
            value={descriptor.chapters?.order ?? ''}
            onChange={({ currentTarget }) => changeList('chapters', { order: currentTarget.value as 'oldest-first' })}
          >
            <option value="">{t('descriptorOrderAuto')}</option>
            <option value="oldest-first">{t('descriptorOrderOldest')}</option>
            <option value="newest-first">{t('descriptorOrderNewest')}</option>
          </select>
        </label>
      </Group>
      <Group title={t('descriptorImages')}>
        {filterFields('images', '#reader', '/pages/')}
        <TextField
          label={t('descriptorPrefer')}
          example="data-src"
          value={descriptor.images?.prefer}
          onInput={(prefer) => changeList('images', { prefer })}
        />
      </Group>
      <Group title={t('descriptorDetails')}>
        {DESCRIPTOR_FIELDS.map((name) => (
          <TextField
            key={name}
            label={t(`descriptor_${name}`)}
            example={EXAMPLES[name]}
            value={descriptor[name]}
            faultIn={fieldFault}
            onInput={(value) => change({ [name]: value })}
          />
        ))}
        <p class="muted small">{t('descriptorFieldHelp')}</p>
      </Group>
      <Group title={t('descriptorSearch')}>
        <TextField
          label={t('descriptorSearchUrl')}
          example={`${origin}/?s={query}`}
          value={descriptor.search?.url}
          faultIn={(url) => (v.is(SearchUrlSchema, url) ? undefined : t('descriptorBadSearch'))}
          onInput={(url) => changeList('search', { url })}
        />
        {filterFields('search', '.results', '/series/')}
      </Group>
      <Group title={t('descriptorTest')}>
        <LiveTest descriptor={descriptor} origin={origin} />
      </Group>
    </div>
  );
}

function Group({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <fieldset>
      <legend>{title}</legend>
      {children}
    </fieldset>
  );
}

interface TextFieldProps {
  label: string;
  example: string;
  value: string | undefined;
  faultIn?: (value: string) => string | undefined;
  onInput: (value: string) => void;
}

function TextField({ label, example, value = '', faultIn, onInput }: TextFieldProps): JSX.Element {
  const faultId = useId();
  const fault = value ? faultIn?.(value) : undefined;
  return (
    <div>
      <label>
        {label}
        <input
          dir="ltr"
          value={value}
          placeholder={example}
          spellcheck={false}
          aria-invalid={Boolean(fault)}
          aria-describedby={faultId}
          onInput={({ currentTarget }) => onInput(currentTarget.value.trimStart())}
        />
      </label>
      <p id={faultId} class="bad small">
        {fault}
      </p>
    </div>
  );
}

function selectorFault(selector: string): string | undefined {
  return orNothing(() => extractLinks(new Document(), '', { selector })) ? undefined : t('descriptorBadSelector');
}

function fieldFault(selector: string): string | undefined {
  return extractField(new Document(), '', selector).status === 'invalid-selector' ? t('descriptorBadField') : undefined;
}

function withoutBlanks<Fields extends object>(fields: Fields): Fields | undefined {
  const filled = Object.entries(fields).filter(([, value]) => value);
  return filled.length > 0 ? (Object.fromEntries(filled) as Fields) : undefined;
}
