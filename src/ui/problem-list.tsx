import type { JSX } from 'preact';
import { differenceText, reasonText, subjectText } from '../archive/problem-text.ts';
import type { Problem } from '../model/archive/problem.ts';
import { t } from '../platform/text.ts';

export function ProblemList({ problems }: { problems: readonly Problem[] }): JSX.Element {
  return (
    <ul class="plain-list stack small" style={{ '--gap': '6px' }}>
      {problems.map((problem, index) => (
        <li key={index}>
          {problem.difference ? <p>{differenceText(problem.difference, t)}</p> : <Loss problem={problem} />}
        </li>
      ))}
    </ul>
  );
}

function Loss({ problem }: { problem: Problem }): JSX.Element {
  return (
    <>
      <p class="one-line" title={problem.url}>
        <b>{subjectText(problem, t)}</b> <bdi dir="ltr">{problem.url?.replace(/^https?:\/\//, '')}</bdi>
      </p>
      <p>{reasonText(problem, t)}</p>
    </>
  );
}
