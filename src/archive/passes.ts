import type { SaveMode } from '../model/rules/plan.ts';
import { makeReadingCopy } from './article/make-reading-copy.ts';
import { numberSamples } from './check/number-samples.ts';
import { dropRepeatedRules } from './css/drop-repeated-rules.ts';
import { embedCssAssets } from './css/embed-css-assets.ts';
import { loadSheets } from './css/load-sheets.ts';
import { pinningSelectors } from './css/pin-selectors.ts';
import { pruneDefinitions } from './css/prune-definitions.ts';
import { pruneRules } from './css/prune-rules.ts';
import { skipAddedBodies } from './css/skip-added-bodies.ts';
import { applyDescriptor } from './descriptor/apply-descriptor.ts';
import { keepPageImages } from './descriptor/keep-page-images.ts';
import { followSwitches } from './folds/follow-switches.ts';
import { keepTooltips } from './folds/keep-tooltips.ts';
import { wireFolds } from './folds/wire-folds.ts';
import { addScriptedFaces } from './fonts/add-scripted-faces.ts';
import { embedFonts } from './fonts/embed-fonts.ts';
import { mergeWeights } from './fonts/merge-weights.ts';
import { addSourceBar } from './html/add-source-bar.ts';
import { cleanHead } from './html/clean-head.ts';
import { collapseWhiteSpace } from './html/collapse-white-space.ts';
import { dropUnreachable } from './html/drop-unreachable.ts';
import { embedFrames } from './html/embed-frames.ts';
import { embedPlayers } from './html/embed-players.ts';
import { keepLayoutState } from './html/keep-layout-state.ts';
import { readMeta } from './html/read-page.ts';
import { removeActiveContent } from './html/remove-active-content.ts';
import { repairTree } from './html/repair-tree.ts';
import { replaceFrameset } from './html/replace-frameset.ts';
import { resolveLinks } from './html/resolve-links.ts';
import { showNoscripts, useFallbacks, useFallbacksForReading } from './html/use-fallbacks.ts';
import { dropUnusedSymbols } from './images/drop-unused-symbols.ts';
import { embedImages, requestImages } from './images/embed-images.ts';
import { embedSprites } from './images/embed-sprites.ts';
import { loadImagesAtOnce } from './images/load-images-at-once.ts';
import { shareRepeatedImages } from './images/share-repeated-images.ts';
import { afterErasing, inFrames, type Pass, pruning, together } from './pass.ts';
import { applySiteRules, expectDeletions } from './rules/apply-site-rules.ts';
import { reportStandIn } from './stand-in/report-stand-in.ts';
import { dropUnseen } from './unseen/drop-unseen.ts';
import { dropUnshownValues } from './unseen/drop-unshown-values.ts';

type Passes = Record<string, Pass>;

const SITE_RULES: Passes = { applyDescriptor, expectDeletions, applySiteRules };

const SHEETS: Passes = {
  dropUnusedSymbols: pruning(dropUnusedSymbols),
  // Sheets are asked for first, since fonts and backgrounds must wait for them.
  loadSheets: together(loadSheets, requestImages),
  pruneRules: pruning(pruneRules),
};

/** The rule is quicker with the few rules that are left, and leaves more of them unused. */
const UNSEEN: Passes = { keepTooltips, dropUnseen, pruneRulesOfErased: pruning(afterErasing(pruneRules)) };

const FONTS: Passes = { addScriptedFaces, pruneDefinitions: pruning(pruneDefinitions), embedFonts, mergeWeights };

const EMBED = [showNoscripts, embedSprites, embedCssAssets, replaceFrameset, embedFrames, embedImages, embedPlayers];
const CLEAN = [
  resolveLinks,
  keepLayoutState,
  cleanHead,
  removeActiveContent,
  dropUnshownValues,
  addSourceBar,
  repairTree,
  loadImagesAtOnce,
];
const TRIM = [pruning(dropUnreachable), pruning(collapseWhiteSpace)];

/** Whatever these do to the markup, each of the page's selectors goes on matching what it matched. */
const rewriting = (...passes: Pass[]): Passes => ({
  rewrite: pinningSelectors(passes),
  skipAddedBodies,
  followSwitches,
  dropRepeatedRules: pruning(dropRepeatedRules),
});

/**
 * Every document goes through its mode's passes in order: delete, prune, download what is left, rewrite. A pass that
 * embeds an asset gets its token at once, so downloads and shrinking go on beside the passes that follow.
 */
export const PASSES: Record<SaveMode, Passes> = {
  page: {
    readMeta,
    reportStandIn,
    useFallbacks,
    ...SITE_RULES,
    ...SHEETS,
    ...UNSEEN,
    numberSamples,
    ...FONTS,
    ...rewriting(...EMBED, wireFolds, ...CLEAN, ...TRIM, shareRepeatedImages),
  },
  selection: {
    readMeta,
    useFallbacks,
    ...SITE_RULES,
    ...SHEETS,
    ...UNSEEN,
    ...FONTS,
    ...rewriting(...EMBED, ...CLEAN, ...TRIM),
  },
  article: {
    readMeta,
    reportStandIn,
    useFallbacksForReading,
    applyDescriptor,
    expectDeletions,
    // A reading copy applies the rules and `dropUnseen` to each of its pages, once it has read a pager that they might remove.
    applySiteRules: inFrames(applySiteRules),
    makeReadingCopy,
    ...SHEETS,
    dropUnseen: inFrames(dropUnseen),
    ...FONTS,
    // Not trimmed: the formats that are written from it take a formula's source and the like from its attributes.
    ...rewriting(...EMBED, inFrames(wireFolds), ...CLEAN),
  },
  images: {
    readMeta,
    reportStandIn,
    useFallbacks,
    ...SITE_RULES,
    keepPageImages,
    ...SHEETS,
    ...FONTS,
    ...rewriting(...EMBED, ...CLEAN, ...TRIM),
  },
};
