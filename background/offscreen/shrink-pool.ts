import type { Shrinker } from '../../src/archive/assets/shrinker.ts';
import type { ShrinkOrder } from './shrink-worker.ts';

const MOST_WORKERS = Math.min(navigator.hardwareConcurrency, 4);
/** Below these sizes there is too little to win. */
const SMALLEST = { image: 6000, font: 3000 };

const idle: Worker[] = [];
const waiting: ((worker: Worker) => void)[] = [];
let started = 0;

/** Shrinks assets in workers, beside the DOM work. */
export const shrinker: Shrinker = {
  image: async (body, needed) => (body.size < SMALLEST.image ? body : shrink({ body, needed })),
  font: async (body, text) => (body.size < SMALLEST.font ? body : shrink({ body, text })),
};

async function shrink(order: ShrinkOrder): Promise<Blob> {
  const worker =
    idle.pop() ??
    (started < MOST_WORKERS ? startWorker() : await new Promise<Worker>((resolve) => waiting.push(resolve)));
  const result = await new Promise<Blob>((resolve) => {
    worker.onmessage = ({ data }: MessageEvent<Blob | undefined>) => resolve(data ?? order.body);
    worker.onerror = () => resolve(order.body);
    worker.postMessage(order);
  });
  const next = waiting.shift();
  if (next) next(worker);
  else idle.push(worker);
  return result;
}

function startWorker(): Worker {
  started++;
  return new Worker(new URL('./shrink-worker.ts', import.meta.url), { type: 'module' });
}
