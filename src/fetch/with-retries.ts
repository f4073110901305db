import pRetry from 'p-retry';
import { type Downloader, type FetchFailure, isFailure, isRetryable } from '../model/archive/asset.ts';
import { abortedBy } from './exchange.ts';

const RETRIES = 2;
const FIRST_PAUSE_MS = 60;
const LONGEST_ASKED_PAUSE_MS = 2000;

/** Tries again, briefly, where that may help. Not after a timeout or a long Retry-After: a save has no time for those. */
export function withRetries(download: Downloader): Downloader {
  return async (request, signal) => {
    let failure: FetchFailure = { reason: 'network' };
    const attempt = async (): ReturnType<Downloader> => {
      const result = await download(request, signal);
      if (!isFailure(result) || !isWorthRetrying(result, request.loadedByPage)) return result;
      failure = result;
      throw new Error(result.reason);
    };
    const onFailedAttempt = async ({ retriesLeft }: { retriesLeft: number }): Promise<void> => {
      if (retriesLeft > 0) await new Promise((resolve) => setTimeout(resolve, failure.retryAfterMs));
    };
    return pRetry(attempt, { retries: RETRIES, minTimeout: FIRST_PAUSE_MS, factor: 4, signal, onFailedAttempt }).catch(
      () => (signal.aborted ? abortedBy(signal) : failure),
    );
  };
}

function isWorthRetrying(failure: FetchFailure, loadedByPage: boolean | undefined): boolean {
  const timedOut = failure.reason === 'timeout' && failure.status === undefined;
  return (
    isRetryable(failure) && !timedOut && loadedByPage !== false && (failure.retryAfterMs ?? 0) <= LONGEST_ASKED_PAUSE_MS
  );
}
