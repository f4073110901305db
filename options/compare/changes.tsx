import type { JSX } from 'preact';
import { changedLinks } from '../../src/compare/change-texts.ts';
import type { Section } from '../../src/compare/sections.ts';
import { compareWords } from '../../src/compare/words.ts';
import type { ComparedPassage, Step } from '../../src/model/automatic/comparison.ts';
import { count, t } from '../../src/platform/text.ts';
import type { LoadedComparison } from './load-comparison.ts';

const TAGS = { same: 'span', moved: 'span', added: 'ins', removed: 'del' } as const;

export const idOfChange = (number: number): string => `change-${number}`;

interface Props {
  comparison: LoadedComparison;
  hasLinks?: boolean;
  onIgnore?: (steps: Step[]) => void;
}

/** The comparison itself, which needs no script. In a file, each change has links to its neighbours. */
export function Changes({ comparison, hasLinks = false, onIgnore }: Props): JSX.Element {
  const { before, after, isIncomplete, sections, changes, asides, pictures } = comparison;
  const stepsOf = (steps: Step[]): JSX.Element[] =>
    steps.map((step, place) => <StepView key={place} step={step} pictures={pictures} />);

  function sectionOf(section: Section): JSX.Element | JSX.Element[] {
    const { steps } = section;
    if (section.kind === 'context') return stepsOf(steps);
    if (section.kind !== 'change') return <Fold summary={count('compareSame', steps.length)}>{stepsOf(steps)}</Fold>;
    const { number } = section;
    const kind = steps[0]?.kind ?? 'same';
    return (
      <div
        id={idOfChange(number)}
        class={`change ${kind}`}
        role="group"
        aria-label={t('comparePlace', number, changes)}
        tabIndex={-1}
      >
        <div class="change-head">
          <b>{kind !== 'same' && t(`compareKind_${kind}`)}</b>
          {onIgnore && (
            <button class="link" onClick={() => onIgnore(steps)}>
              {t('compareIgnore')}
            </button>
          )}
          {hasLinks && number > 1 && <a href={`#${idOfChange(number - 1)}`}>{t('comparePrevious')}</a>}
          {hasLinks && number < changes && <a href={`#${idOfChange(number + 1)}`}>{t('compareNext')}</a>}
        </div>
        {stepsOf(steps)}
      </div>
    );
  }

  return (
    <div class="changes">
      {isIncomplete && changes > 0 && <p class="notice warn">{t('compareIncomplete')}</p>}
      {before.mode && after.mode && before.mode !== after.mode && <p class="notice warn">{t('compareOtherMode')}</p>}
      {changes === 0 && <p class="notice good">{t(asides.length > 0 ? 'compareNoneCounts' : 'compareNone')}</p>}
      {sections.map(sectionOf)}
      {asides.length > 0 && <Fold summary={count('compareAsides', asides.length)}>{stepsOf(asides)}</Fold>}
    </div>
  );
}

function Fold({ summary, children }: { summary: string; children: JSX.Element[] }): JSX.Element {
  return (
    <details>
      <summary>{summary}</summary>
      {children}
    </details>
  );
}

function StepView({ step, pictures }: { step: Step; pictures: LoadedComparison['pictures'] }): JSX.Element {
  const { kind, before, after } = step;
  const links = kind === 'changed' ? changedLinks(step) : undefined;
  const passage = after ?? before;
  const contentOf = (side?: ComparedPassage): JSX.Element | string | undefined => {
    if (side?.kind !== 'picture') return side?.text;
    return <img src={pictures.get(side)} alt={side.text || t('comparePicture')} />;
  };

  function spansOf(): { kind: keyof typeof TAGS; content: JSX.Element | string | undefined }[] {
    if (kind !== 'changed') return [{ kind, content: contentOf(passage) }];
    if (passage?.kind === 'picture')
      return [
        { kind: 'removed', content: contentOf(before) },
        { kind: 'added', content: contentOf(after) },
      ];
    return compareWords(before?.text ?? '', after?.text ?? '').map((span) => ({ kind: span.kind, content: span.text }));
  }

  // Bare numbers have no direction of their own, and take the reader's.
  const dir = /\p{L}/u.test(passage?.text ?? '') ? 'auto' : undefined;
  return (
    <p class={`passage of-${passage?.kind}`} dir={dir}>
      {passage?.kind === 'title' && <small>{t('compareOfTitle')} </small>}
      {spansOf().map((span, place) => {
        const Tag = TAGS[span.kind];
        return <Tag key={place}>{span.content}</Tag>;
      })}
      {links?.before.map((link, place) => (
        <span key={place} class="link-target">
          <del dir="ltr">{link}</del>
        </span>
      ))}
      {links?.after.map((link, place) => (
        <span key={place} class="link-target">
          <ins dir="ltr">{link}</ins>
        </span>
      ))}
    </p>
  );
}
