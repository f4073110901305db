import * as v from 'valibot';

const QUERY_PLACEHOLDER = '{query}';

/** Values that a descriptor finds by a field selector: four of the work, and two of a chapter. */
export const DESCRIPTOR_FIELDS = ['title', 'author', 'cover', 'language', 'chapterTitle', 'chapterNumber'] as const;
export type DescriptorField = (typeof DESCRIPTOR_FIELDS)[number];

const text = v.optional(v.pipe(v.string(), v.trim()));
const filter = { selector: text, contains: text };
const field = v.optional(
  v.pipe(
    v.string(),
    v.regex(/^\s*(meta|class|label|literal|css):\s*\S/, 'A field starts with meta:, class:, label:, literal: or css:.'),
  ),
);

export const SearchUrlSchema = v.pipe(
  v.string(),
  v.regex(/^\s*https?:\/\/.*\{query\}/, 'A search address starts with http:// or https:// and holds {query}.'),
);

/** How to find the parts of a work on one site. Every part is optional. */
export const DescriptorSchema = v.strictObject({
  /** Without an `order`, the chapters' numbers tell it. */
  chapters: v.optional(v.strictObject({ ...filter, order: v.optional(v.picklist(['oldest-first', 'newest-first'])) })),
  images: v.optional(v.strictObject({ ...filter, prefer: text })),
  title: field,
  author: field,
  cover: field,
  language: field,
  chapterTitle: field,
  chapterNumber: field,
  search: v.optional(v.strictObject({ url: v.optional(SearchUrlSchema), ...filter })),
});

export type Descriptor = v.InferOutput<typeof DescriptorSchema>;

export function searchAddress(template: string, query: string): string {
  return template.trim().replaceAll(QUERY_PLACEHOLDER, encodeURIComponent(query.trim().toWellFormed()));
}
