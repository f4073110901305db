import { type JSX, render } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { interfaceLanguage, t } from '../src/platform/text.ts';
import { AutomaticPage } from './automatic/automatic-page.tsx';
import { PartsPage } from './automatic/parts-page.tsx';
import { ComparePage } from './compare/compare-page.tsx';
import { DestinationsPage } from './destinations/destinations-page.tsx';
import { LibraryPage } from './library/library-page.tsx';
import { QueuePage } from './queue/queue-page.tsx';
import { RulesPage } from './rules/rules-page.tsx';
import { SettingsPage } from './settings/settings-page.tsx';

/** Each page is at `#name`, and may read more from the fragment after a `/` or `?`. */
const PAGES = [
  { name: 'library', title: t('navLibrary'), Page: LibraryPage },
  { name: 'queue', title: t('navQueue'), Page: QueuePage },
  { name: 'automatic', title: t('navAutomatic'), Page: AutomaticPage },
  { name: 'destinations', title: t('navDestinations'), Page: DestinationsPage },
  { name: 'rules', title: t('navRules'), Page: RulesPage },
  { name: 'settings', title: t('navSettings'), Page: SettingsPage },
] as const;

/** Screens that have no link of their own in the masthead, which marks their `section` instead. */
const SUBPAGES = [
  { name: 'compare', title: t('compareTitle'), Page: ComparePage, section: 'library' },
  { name: 'parts', title: t('watchPartsTitle'), Page: PartsPage, section: 'automatic' },
];

function Options(): JSX.Element {
  const [fragment, setFragment] = useState(location.hash);
  useEffect(() => addEventListener('hashchange', () => setFragment(location.hash)), []);
  const current = [...PAGES, ...SUBPAGES].find(({ name }) => fragment.startsWith(`#${name}`)) ?? PAGES[0];
  const section = 'section' in current ? current.section : current.name;
  useEffect(() => {
    document.title = `${current.title} – Stillpage`;
  }, [current]);
  return (
    <>
      <header class="masthead">
        <div class="column row">
          <span class="brand row">
            <img src="/icons/icon.svg" width="26" height="26" alt="" />
            Stillpage
          </span>
          <nav class="row">
            {PAGES.map(({ name, title }) => (
              <a key={name} href={`#${name}`} aria-current={name === section ? 'page' : undefined}>
                {title}
              </a>
            ))}
          </nav>
        </div>
      </header>
      <main class="column">
        <current.Page />
      </main>
    </>
  );
}

Object.assign(document.documentElement, interfaceLanguage());
render(<Options />, document.body);
