/** The part of this folder that the package exports. Every name here is kept in later releases. */
export { extractField, type FieldOptions, type FieldResult } from './field.ts';
export {
  type Extracted,
  extractHits,
  extractImages,
  extractLinks,
  type Hit,
  type ImageOptions,
  type ListOptions,
} from './lists.ts';
export { resolveUrl } from './resolve-url.ts';
