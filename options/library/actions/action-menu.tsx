import { Ellipsis } from 'lucide';
import type { JSX } from 'preact';
import { useId, useRef, useState } from 'preact/hooks';
import type { Version } from '../../../src/model/library/library-page.ts';
import { Icon } from '../../../src/ui/icon.tsx';
import { actionsFor, type PageAction } from './actions.tsx';
import { t } from '../../../src/platform/text.ts';
import { type Pages, reportFailure, useScreen } from '../screen.ts';

interface Subject {
  pages: Pages;
  version?: Version;
}

const ARROW_STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

/** The prominent actions as buttons, and a menu of the others. */
export function ActionBar(subject: Subject): JSX.Element {
  const actions = actionsFor(subject.pages, subject.version);
  const others = actions.filter(({ isProminent }) => !isProminent);
  return (
    <div class="action-bar">
      {actions
        .filter(({ isProminent }) => isProminent)
        .map((action) => (
          <ActionButton key={action.id} action={action} {...subject} />
        ))}
      {others.length > 0 && <ActionMenu {...subject} label={t('libraryMoreActions')} only={others} />}
    </div>
  );
}

export function ActionMenu({ label, only, ...subject }: Subject & { label: string; only?: PageAction[] }): JSX.Element {
  const id = useId();
  const menu = useRef<HTMLDivElement>(null);
  const [isOpen, setOpen] = useState(false);
  const moveFocus = (event: KeyboardEvent): void => {
    const step = ARROW_STEPS[event.key];
    if (!step || !isOpen) return;
    event.preventDefault();
    const items = [...(menu.current?.querySelectorAll('button') ?? [])];
    const place = items.findIndex((item) => item === document.activeElement);
    const entry = step > 0 ? 0 : -1;
    items.at(place < 0 ? entry : (place + step) % items.length)?.focus();
  };
  return (
    <div class="action-menu" onKeyDown={moveFocus}>
      <button class="quiet" popovertarget={id} aria-label={label}>
        <Icon shape={Ellipsis} size={18} />
      </button>
      <div
        id={id}
        ref={menu}
        class="popover menu"
        popover="auto"
        onBeforeToggle={({ newState }) => setOpen(newState === 'open')}
      >
        {isOpen &&
          (only ?? actionsFor(subject.pages, subject.version)).map((action) => (
            <ActionButton key={action.id} action={action} {...subject} onChosen={() => menu.current?.hidePopover()} />
          ))}
      </div>
    </div>
  );
}

function ActionButton({
  action,
  pages,
  version,
  onChosen,
}: Subject & { action: PageAction; onChosen?: () => void }): JSX.Element {
  const screen = useScreen();
  const run = ({ detail: clicks }: MouseEvent): void => {
    // The second click of a double click must not act again.
    if (clicks > 1) return;
    onChosen?.();
    reportFailure(action.run({ ...screen, pages, version }), screen.notify);
  };
  return (
    <button class="quiet" title={onChosen ? undefined : action.label(pages)} onClick={run}>
      <Icon shape={action.icon} />
      <span>{action.label(pages)}</span>
    </button>
  );
}
