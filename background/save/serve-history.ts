import { untilAborted } from '../../src/model/until-aborted.ts';
import { historyChannel } from '../../src/platform/offscreen-channel.ts';
import { loadHistory } from '../../src/store/library/history.ts';

const PATIENCE_MS = 3000;

/** For a page that could be a stand-in. A database that fails or hangs must not cost the save its file. */
export function serveHistory(): void {
  historyChannel.serve({
    load: (address) => untilAborted(loadHistory(address), AbortSignal.timeout(PATIENCE_MS)).catch(() => undefined),
  });
}
