import { ChevronDown, type IconNode } from 'lucide';
import type { ComponentChildren, JSX } from 'preact';
import { Icon } from '../src/ui/icon.tsx';

interface Props {
  icon: IconNode;
  title: string;
  /** What is chosen inside, where the user should know it without opening the step. */
  state?: ComponentChildren;
  children: ComponentChildren;
}

/** One line that opens to its controls. Steps share a name, so opening one closes the others. */
export function Step({ icon, title, state, children }: Props): JSX.Element {
  return (
    <details class="step" name="step">
      <summary>
        <Icon shape={icon} />
        <span class="step-line">
          <span class="step-title">{title}</span>
          <span class="step-state small">{state}</span>
        </span>
        <Icon shape={ChevronDown} />
      </summary>
      <div class="stack">{children}</div>
    </details>
  );
}
