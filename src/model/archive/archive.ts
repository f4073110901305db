import * as v from 'valibot';
import type { Asset } from './asset.ts';
import { FORMAT_TRAITS } from './format-traits.ts';
import type { SaveMode } from '../rules/plan.ts';
import type { Problem } from './problem.ts';

export const PageMetaSchema = v.object({
  url: v.string(),
  /** The address of the library's page, where `url` alone would not tell it: after a redirect, or with a fragment. */
  address: v.optional(v.string()),
  title: v.string(),
  /** ISO 8601, UTC. */
  savedAt: v.string(),
  /** The encoding that the page was served in. The copy is always UTF-8. */
  encoding: v.string(),
  /** For a document that is kept as it came, in the place of the markup. Absent for a web page. */
  type: v.optional(v.literal('application/pdf')),
  author: v.optional(v.string()),
  published: v.optional(v.string()),
  language: v.optional(v.string()),
  /** The work that the page is part of, its cover's address and the page's place in it, from a site descriptor. */
  series: v.optional(v.string()),
  cover: v.optional(v.string()),
  chapter: v.optional(v.string()),
});

export type PageMeta = v.InferOutput<typeof PageMetaSchema>;

/** The extension of a copy's file, in the form that it was kept in. */
export function extensionOf({ type }: PageMeta): 'html' | 'pdf' {
  return type ? 'pdf' : 'html';
}

/** A cleaned page and what it needs. Every format is written from this. */
export interface Archive {
  /** A whole document, in which each asset's address is a token: a key of `assets`. */
  html: string;
  assets: Map<string, Asset>;
  meta: PageMeta;
  problems: Problem[];
  /** For a kept copy that is less than the whole page, so that each file of it says so. */
  mode?: SaveMode;
}

export interface Written {
  file: Blob;
  /** What the archive has and the format could not take. */
  problems: Problem[];
}

/** Gives the same bytes for the same archive. */
export type Writer = (archive: Archive) => Promise<Written>;

export type Format = keyof typeof FORMAT_TRAITS;
export const FORMATS = Object.keys(FORMAT_TRAITS) as Format[];
