export interface Stopwatch {
  /** Milliseconds by stage. */
  timings: Record<string, number>;
  /** Ends a stage, which began when the one before it ended. */
  lap: (stage: string) => void;
}

export function startStopwatch(): Stopwatch {
  const timings: Stopwatch['timings'] = {};
  let last = performance.now();
  const lap = (stage: string): void => {
    const now = performance.now();
    timings[stage] = now - last;
    last = now;
  };
  return { timings, lap };
}
