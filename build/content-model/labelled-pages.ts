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

/**
 * Reads pages of Zyte's benchmark, each as `<id>.html.gz` beside their part of its ground truth in `truth.json`:
 * https://github.com/scrapinghub/article-extraction-benchmark
 */
export function newsPagesIn(folder: string): LabelledPage[] {
  const truths = JSON.parse(fs.readFileSync(path.join(folder, 'truth.json'), 'utf8')) as Record<
    string,
    { url: string; articleBody: string }
  >;
  return Object.entries(truths).map(([id, { url, articleBody }]) => ({
    id,
    url,
    site: getDomain(url) ?? url,
    type: 'news',
    wanted: articleBody,
    file: path.join(folder, `${id}.html.gz`),
  }));
}
