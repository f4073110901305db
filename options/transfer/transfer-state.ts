/** The import, backup or export that is under way, or the last one. It goes on while another screen is shown. */
import { useEffect, useState } from 'preact/hooks';
import type { ImportedItem } from '../../src/model/library/imported.ts';
import { rejectionText } from '../../src/ui/failure-text.ts';
import type { RulesImport } from '../rules/import-preview.tsx';
import type * as tasks from './transfer-tasks.ts';
import { t } from '../../src/platform/text.ts';

export interface Progress {
  text: string;
  /** From 0 to 1. */
  share?: number;
  /** For work that can be stopped. */
  stop?: () => void;
}

export interface Report {
  summary: string;
  faults: string[];
  items?: ImportedItem[];
  queued?: number;
  rulesToReview?: RulesImport;
}

export type ShowProgress = (progress: Progress) => void;

interface TransferState {
  progress?: Progress;
  report?: Report;
}

let state: TransferState = {};
const listeners = new Set<(state: TransferState) => void>();

function setState(next: TransferState): void {
  state = next;
  for (const listener of listeners) listener(next);
}

export function useTransfer(): TransferState {
  const [current, setCurrent] = useState(state);
  useEffect(() => {
    listeners.add(setCurrent);
    setCurrent(state);
    return () => {
      listeners.delete(setCurrent);
    };
  }, []);
  return current;
}

export const closeReport = (): void => setState({});

/** Does nothing while another is under way. */
export async function runTransfer(work: (loaded: typeof tasks, show: ShowProgress) => Promise<Report>): Promise<void> {
  if (state.progress) return;
  const askToStay = (event: Event): void => event.preventDefault();
  addEventListener('beforeunload', askToStay);
  setState({ progress: { text: t('transferWorking') } });
  try {
    // Loaded now, so that the library opens without the code for ZIPs and encodings.
    const loaded = await import('./transfer-tasks.ts');
    setState({ report: await work(loaded, (progress) => setState({ progress })) });
  } catch (error) {
    setState({ report: { summary: '', faults: [rejectionText(error)] } });
  }
  removeEventListener('beforeunload', askToStay);
}
