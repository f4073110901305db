import { useEffect, useRef, useState } from 'preact/hooks';
import { type DestinationSetup, isServer } from '../../src/model/destinations/destination.ts';
import { type Failure, failureFrom } from '../../src/model/failure.ts';
import { askToSendData } from '../../src/platform/browser-differences.ts';
import { destinationsChannel, type FolderNews } from '../../src/platform/destinations-channel.ts';
import { count, t } from '../../src/platform/text.ts';
import { failureInWords } from '../../src/ui/failure-text.ts';
import { formatList } from '../../src/ui/format-list.ts';
import { unlockFolder } from '../../src/ui/unlock-folders.ts';

const MOST_NAMED = 3;

interface Verdict {
  tone: '' | 'good' | 'warn' | 'bad';
  text: string;
}

interface CardActions {
  verdict?: Verdict;
  test: () => void;
  read: () => void;
  /** Shows the error of an action that fails. */
  act: (action: Promise<unknown>) => void;
}

/** The actions of a destination's card, and how the latest one went. */
export function useCardActions(setup: DestinationSetup, deliveryFailure?: Failure): CardActions {
  const [verdict, setVerdict] = useState<Verdict>();
  const latest = useRef<Promise<Verdict>>(undefined);
  // "It works" must not stay beside a delivery that has failed since.
  useEffect(() => {
    if (deliveryFailure) setVerdict((shown) => (shown?.tone === 'good' ? undefined : shown));
  }, [deliveryFailure?.code]);
  const show = (busyText: string, action: Promise<Verdict>): void => {
    latest.current = action;
    setVerdict({ tone: '', text: busyText });
    void action.catch(verdictOnError).then((outcome) => {
      if (latest.current === action) setVerdict(outcome);
    });
  };
  return {
    verdict,
    test: () => show(t('destinationTesting'), test(setup)),
    read: () => show(t('destinationReading'), read(setup)),
    act: (action) => void action.catch((error: unknown) => setVerdict(verdictOnError(error))),
  };
}

async function test(setup: DestinationSetup): Promise<Verdict> {
  // The browser refuses to ask when no click has come just before. The test then names what is lacking.
  await (isServer(setup) ? askToSendData() : unlockFolder(setup)).catch(() => undefined);
  await destinationsChannel.call('test', setup.id);
  await destinationsChannel.call('resume', setup.id);
  return { tone: 'good', text: t('destinationWorks') };
}

async function read(setup: DestinationSetup): Promise<Verdict> {
  await unlockFolder(setup);
  return verdictOnNews(await destinationsChannel.call('readFolder', setup.id));
}

function verdictOnNews({ added, refused }: FolderNews): Verdict {
  const text = added > 0 ? count('destinationReadAdded', added) : t('destinationReadNothing');
  if (refused.length === 0) return { tone: added > 0 ? 'good' : '', text };
  const names = formatList(refused.slice(0, MOST_NAMED));
  return { tone: 'warn', text: `${text} ${count('destinationReadRefused', refused.length, names)}` };
}

function verdictOnError(error: unknown): Verdict {
  const failure = failureFrom(error);
  const text = failureInWords(failure);
  return {
    tone: 'bad',
    text: failure.httpStatus ? t('destinationWithStatus', text, String(failure.httpStatus)) : text,
  };
}
