import fs from 'node:fs';
import path from 'node:path';
import { getDomain } from 'tldts';

export interface LabelledPage {
  id: string;
  url: string;
  /** Pages of one site are never on both sides of a cross-validation. */
  site: string;
  type: string;
  /** The text that a copy should have. */
  wanted: string;
  /** Gzipped HTML. */
  file: string;
}

interface GroundTruth {
  url?: string;
  _internal?: { page_type?: { primary?: string } };
  ground_truth: { main_content?: string };
}

/** Reads a split of WCXB: https://github.com/Murrough-Foley/web-content-extraction-benchmark */
export function labelledPagesIn(split: string): LabelledPage[] {
  const labels = path.join(split, 'ground-truth');
  return fs
    .readdirSync(labels)
    .sort()
    .map((name) => {
      const truth = JSON.parse(fs.readFileSync(path.join(labels, name), 'utf8')) as GroundTruth;
      const id = path.basename(name, '.json');
      const url = truth.url && URL.canParse(truth.url) ? truth.url : `https://page-${id}.test/`;
      return {
        id,
        url,
        site: getDomain(url) ?? url,
        type: truth._internal?.page_type?.primary ?? 'article',
        wanted: truth.ground_truth.main_content ?? '',
        file: path.join(split, 'html', `${id}.html.gz`),
      };
    });
}
