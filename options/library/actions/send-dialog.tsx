import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type DestinationSetup, DOWNLOADS } from '../../../src/model/destinations/destination.ts';
import { shownVersion } from '../../../src/model/library/versions.ts';
import { destinationsChannel } from '../../../src/platform/destinations-channel.ts';
import { loadDestinations } from '../../../src/store/destinations/destinations.ts';
import { count, t } from '../../../src/platform/text.ts';
import { nameOf } from '../../../src/ui/destination-name.ts';
import { MarksTick } from '../../../src/ui/marks/marks-tick.tsx';
import { unlockFolder } from '../../../src/ui/unlock-folders.ts';
import { Dialog } from '../dialog.tsx';
import { marksInFiles } from './marks-in-files.ts';
import type { ActionContext } from '../screen.ts';

/** Asks where to send the shown version of each page, or the one that is being read. */
export async function askWhereToSend(context: ActionContext): Promise<void> {
  const setups = (await loadDestinations()).filter(({ id }) => id !== DOWNLOADS.id);
  context.showDialog(<SendDialog context={context} setups={setups} />);
}

function SendDialog({ context, setups }: { context: ActionContext; setups: DestinationSetup[] }): JSX.Element {
  const [chosen, choose] = useState(setups[0]);
  const [ticked, setTicked] = useState<boolean>();
  const title = count('sendTitle', context.pages.length);
  if (!chosen) {
    return (
      <Dialog title={title} confirm={t('sendSetUp')} onConfirm={() => location.assign('#destinations')}>
        <p>{t('sendNowhere')}</p>
      </Dialog>
    );
  }
  const marks = marksInFiles(context, chosen.format);
  const withMarks = ticked ?? chosen.takesMarks;
  return (
    <Dialog title={title} confirm={t('sendConfirm')} onConfirm={() => send(context, chosen, withMarks && marks > 0)}>
      <div class="stack" role="radiogroup" aria-label={title}>
        {setups.map((setup) => (
          <label key={setup.id} class="row">
            <input type="radio" name="destination" checked={setup === chosen} onChange={() => choose(setup)} />
            <span dir="auto">{nameOf(setup)}</span>
            <span class="grow one-line muted small">{nameOf(setup) !== setup.address && setup.address}</span>
          </label>
        ))}
      </div>
      <MarksTick amount={marks} isTicked={withMarks} onChange={setTicked} />
    </Dialog>
  );
}

async function send(
  { pages, version, notify }: ActionContext,
  setup: DestinationSetup,
  withMarks: boolean,
): Promise<void> {
  await unlockFolder(setup);
  const versions = version ? [version] : pages.flatMap((page) => shownVersion(page) ?? []);
  const sent = await destinationsChannel.call('send', {
    versionIds: versions.map(({ id }) => id),
    destinationId: setup.id,
    withMarks,
  });
  const skipped = pages.length - sent;
  const lines = [sent > 0 && count('sendStarted', sent, nameOf(setup)), skipped > 0 && count('sendSkipped', skipped)];
  notify({ text: lines.filter(Boolean).join(' '), bad: skipped > 0 });
}
