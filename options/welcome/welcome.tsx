import { type JSX, render } from 'preact';
import browser from 'webextension-polyfill';
import { interfaceLanguage, t } from '../../src/platform/text.ts';

function Welcome({ commands }: { commands: browser.Commands.Command[] }): JSX.Element {
  return (
    <main class="stack">
      <header class="stack">
        <img src="/icons/icon.svg" width="64" height="64" alt="" />
        <h1>{t('welcomeTitle')}</h1>
        <p class="muted">{t('welcomeLead')}</p>
      </header>
      <ol class="plain-list stack">
        <li class="card">
          <h2>{t('welcomePin')}</h2>
          <p>{t('welcomePinHow')}</p>
        </li>
        <li class="card">
          <h2>{t('welcomeSave')}</h2>
          <p>{t('welcomeSaveHow')}</p>
          <p class="row muted">
            {commands.map(({ description, shortcut }) => (
              <span key={shortcut}>
                {description} <kbd>{shortcut}</kbd>
              </span>
            ))}
          </p>
        </li>
        <li class="card">
          <h2>{t('welcomeFind')}</h2>
          <p>{t('welcomeFindHow')}</p>
          <p class="row">
            <a href="../index.html#library">{t('welcomeLibrary')}</a>
            <a href="../index.html#settings">{t('welcomeSettings')}</a>
          </p>
        </li>
      </ol>
      <p class="muted">{t('welcomePrivacy')}</p>
    </main>
  );
}

document.title = t('welcomeTitle');
// The browser gives no shortcut to a command whose keys were already taken.
const withKeys = (await browser.commands.getAll()).filter(({ shortcut }) => shortcut).reverse();
Object.assign(document.documentElement, interfaceLanguage());
render(<Welcome commands={withKeys} />, document.body);
