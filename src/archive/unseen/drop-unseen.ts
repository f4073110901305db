import { MEDIA } from '../../extract/article/prose.ts';
import { type Draft, select } from '../draft.ts';
import { drawnChildren, drawnWithin, isWithin } from '../drawn-parent.ts';
import { DECLARED_OPENERS } from '../folds/declared-folds.ts';
import { findFolds } from '../folds/find-folds.ts';
import { countFolded } from '../folds/folds.ts';
import type { Pass, PassContext } from '../pass.ts';
import { dropTokensShownByLinks } from '../secrets/link-texts.ts';
import { eraseMaskedTwins } from '../secrets/masked-twins.ts';
import { reportErasedProse, showAwaited } from './awaited-parts.ts';
import { concealAsInTab } from './conceal-as-in-tab.ts';
import { boxesOf, concealedAtRest, type Parts, stillConcealed, suspectsIn } from './concealed-parts.ts';
import { hasWords, isOutOfFlow } from './concealment.ts';
import { dropGeneratedText } from './drop-generated-text.ts';
import { dropNeverDrawn } from './drop-never-drawn.ts';
import { eraseParts } from './erase-parts.ts';
import { keepCutTextInReach, keepVeiledPageInReach } from './keep-in-reach.ts';
import { type StyleProbe, withStyleProbe } from './style-probe.ts';
import { isTextAlternative, referredToIn } from './text-alternatives.ts';
import { unreachableParts } from './unreachable-parts.ts';

const HOLDS_TEXT_OF_ITS_OWN = /^(input|textarea|iframe|frame|object|embed)$/;
const STILL_PAINTS = /^(blurred|masked|camouflaged|inkless)$/;

/**
 * The one rule for what a copy holds. Text stays if it shows, if a reader of the copy can bring it up, or if it is for
 * screen readers. A selection keeps only what showed. The draft's sheets must be loaded.
 */
export const dropUnseen: Pass = (draft, context) => {
  const { mode, css } = context.plan;
  // The user's own CSS may hide what the tab showed.
  const suspects = suspectsIn(draft, draft.snapshot.live !== undefined && !css);
  const needsStyles =
    suspects.length > 0 || draft.live.values().some(({ cuts }) => cuts) || select(draft, DECLARED_OPENERS).length > 0;
  if (needsStyles) withStyleProbe(draft, (probe) => dropConcealed(suspects, draft, probe, context));
  else eraseMaskedTwins(new Map(), draft);
  dropNeverDrawn(draft, mode === 'selection');
  dropGeneratedText(draft);
  dropTokensShownByLinks(draft);
  if (mode === 'page') context.summary.folded += countFolded(draft.folds, select(draft, 'details:not([open])'));
};

function dropConcealed(suspects: Element[], draft: Draft, probe: StyleProbe, context: PassContext): void {
  const { mode } = context.plan;
  const isSelection = mode === 'selection';
  let concealed = concealedAtRest(suspects, draft, probe);
  const isRestyled = [
    concealAsInTab(concealed, draft, probe),
    !isSelection && showAwaited(concealed, draft, probe, mode),
  ];
  if (isRestyled.includes(true)) concealed = concealedAtRest(suspects, draft, probe);
  if (!isSelection) keepVeiledPageInReach(concealed, draft);
  const secrets = eraseMaskedTwins(concealed, draft);
  const inLayout = new Set<Element>();
  for (const [element, concealment] of concealed) {
    const { how } = concealment;
    if (STILL_PAINTS.test(how) || (how !== 'undrawn' && !isOutOfFlow(probe.styleOf(element)))) inLayout.add(element);
    if (!secrets.has(element) && isTextAlternative(element, concealment, probe, isSelection)) concealed.delete(element);
  }

  const unseen = isSelection ? stillConcealed(suspects, concealed) : outOfReach(concealed, secrets, draft, probe);
  // A lazy picture is often hidden until it has loaded. Only a tab tells that one would not show.
  const dropsPictures = draft.snapshot.live !== undefined && mode !== 'article';
  const parts: Parts = new Map([
    ...unseen
      .entries()
      .filter(
        ([element, { how, byLayout }]) => (dropsPictures && !byLayout && how !== 'blurred') || !isOnlyPictures(element),
      ),
    ...secrets,
  ]);
  if (!isSelection) reportErasedProse(parts, draft, context);
  const boxes = boxesOf(parts);
  const stays = (element: Element): boolean => !isWithin(element, boxes) && (!isSelection || element.matches('use'));
  const spared = referredToIn(draft, stays).filter((named) => !drawnWithin(named).some((inner) => secrets.has(inner)));
  const erasures = Array.from(parts, ([element, part]) => ({ ...part, element, keepsRoom: inLayout.has(element) }));
  // An open dialog or popover shows whatever is done to the boxes around it.
  const onTop = draft.live.keys().filter((element) => draft.live.get(element)?.topLayer && !parts.has(element));
  eraseParts(erasures, new Set([...spared, ...onTop]), draft);
}

/** Also settles how a reader gets at all the other parts. */
function outOfReach(concealed: Parts, secrets: Parts, draft: Draft, probe: StyleProbe): Parts {
  const { parts, folds } = unreachableParts(concealed, findFolds(concealed, secrets, draft, probe), draft, probe);
  draft.folds = folds;
  keepCutTextInReach(concealed, parts, draft);
  return parts;
}

function isOnlyPictures(part: Element): boolean {
  const within = drawnWithin(part);
  const holdsText = (element: Element): boolean =>
    HOLDS_TEXT_OF_ITS_OWN.test(element.localName) || drawnChildren(element).some(hasWords);
  return within.some((element) => element.matches(MEDIA)) && !within.some(holdsText);
}
