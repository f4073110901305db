import { type Descriptor, DESCRIPTOR_FIELDS, type DescriptorField } from '../model/rules/descriptor.ts';
import { chapterNumberIn } from './chapter-number.ts';
import { extractField, type FieldResult } from './field.ts';
import { baseOf, resolveUrl } from './resolve-url.ts';

/** A descriptor's field on one page: a cover as an absolute address, a chapter number without the words around it. */
export function describedField(document: Document, url: string, name: DescriptorField, selector: string): FieldResult {
  const result = extractField(document, url, selector);
  if (result.status !== 'found') return result;
  if (name === 'chapterNumber') return { ...result, value: chapterNumberIn(result.value) ?? result.value };
  const value = name === 'cover' ? resolveUrl(result.value, baseOf(document, url)) : result.value;
  return value ? { ...result, value } : { status: 'not-found' };
}

/** The fields of a descriptor that this page has. */
export function describedFields(
  document: Document,
  url: string,
  descriptor: Descriptor,
): Partial<Record<DescriptorField, string>> {
  const found = DESCRIPTOR_FIELDS.flatMap((name) => {
    const result = describedField(document, url, name, descriptor[name] ?? '');
    return result.status === 'found' ? [[name, result.value] as const] : [];
  });
  return Object.fromEntries(found);
}
