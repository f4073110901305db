import type { Observation } from '../observation.ts';

export function observeRequests(requests: Observation['requests']): void {
  for (const { name, responseStatus } of performance.getEntriesByType('resource') as PerformanceResourceTiming[]) {
    // Another origin's status is hidden.
    requests.set(name, requests.get(name) || (responseStatus ? responseStatus < 400 : undefined));
  }
}
