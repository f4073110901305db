import type { JSX } from 'preact';
import type { Section } from '../../src/compare/sections.ts';
import { compareWords } from '../../src/compare/words.ts';
import type { Passage, Step } from '../../src/model/automatic/comparison.ts';
import { count, t } from '../../src/platform/text.ts';
import type { LoadedComparison } from './load-comparison.ts';

const TAGS = { same: 'span', moved: 'span', added: 'ins', removed: 'del' } as const;

export const idOfChange = (number: number): string => `change-${number}`;

/** The comparison itself, which needs no script. In a file, each change has links to its neighbours. */
export function Changes({
  comparison,
  hasLinks = false,
}: {
  comparison: LoadedComparison;
  hasLinks?: boolean;
}): JSX.Element {
  const { before, after, sections, changes, asides, pictures } = comparison;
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
          {hasLinks && number > 1 && <a href={`#${idOfChange(number - 1)}`}>{t('comparePrevious')}</a>}
          {hasLinks && number < changes && <a href={`#${idOfChange(number + 1)}`}>{t('compareNext')}</a>}
        </div>
        {stepsOf(steps)}
      </div>
    );
  }

  return (
    <div class="changes">
      {[before, after].some(({ status }) => status === 'incomplete') && changes > 0 && (
        <p class="notice warn">{t('compareIncomplete')}</p>
      )}
      {before.mode !== after.mode && <p class="notice warn">{t('compareOtherMode')}</p>}
      {changes === 0 && <p class="notice good">{t('compareNone')}</p>}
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

function StepView({
  step: { kind, before, after },
  pictures,
}: {
  step: Step;
  pictures: LoadedComparison['pictures'];
}): JSX.Element {
  const passage = after ?? before;
  const contentOf = (side?: Passage): JSX.Element | string | undefined => {
    if (side?.kind !== 'picture') return side?.text;
    return <img src={pictures.get(side.body)} alt={side.text || t('comparePicture')} />;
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

  return (
    <p class={`passage of-${passage?.kind}`} dir="auto">
      {passage?.kind === 'title' && <small>{t('compareOfTitle')} </small>}
      {spansOf().map((span, place) => {
        const Tag = TAGS[span.kind];
        return <Tag key={place}>{span.content}</Tag>;
      })}
    </p>
  );
}
