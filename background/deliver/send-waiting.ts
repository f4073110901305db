/** Works off the deliveries. Each destination gets one file at a time, and none waits for another. */
import { type DeliveryTask, isStuck, pauseAfterAttempts, pausedUntil } from '../../src/model/delivery-task.ts';
import { failureFrom } from '../../src/model/failure.ts';
import { changeDelivery, deliveriesFor, loadDeliveries, removeDeliveries } from '../../src/store/deliveries.ts';
import { loadDestinations } from '../../src/store/destinations/destinations.ts';
import { keepAlive } from '../keep-alive.ts';
import { ALARM_MS, wakeUpSetter } from '../wake-up.ts';
import { sendTask } from './send-task.ts';

export const DELIVERY_ALARM = 'deliveries';
const SHORTEST_WAIT_MS = 1000;

/** Rounds of sending that wait for their destination's lock. Whoever asks for the same round meanwhile shares it. */
const waitingRounds = new Map<string, Promise<void>>();
/** By destination. */
const underWay = new Map<string, { taskId: number; cancel: AbortController }>();
const wakeAt = wakeUpSetter(DELIVERY_ALARM, () => void sendWaiting());

/**
 * Resolves once each destination has taken its files or failed. Never rejects. `isEager` tries one that was out of
 * reach without waiting for its pause to end.
 */
export function sendWaiting({ isEager = false } = {}): Promise<void> {
  return keepAlive(async () => {
    const destinationIds = [...(await waitingByDestination()).keys()];
    if (destinationIds.length === 0) return wakeWhenDue();
    // In case the worker is stopped meanwhile.
    await wakeAt(Date.now() + ALARM_MS);
    await Promise.all(destinationIds.map((id) => queueRound(id, isEager).then(wakeWhenDue)));
  }).catch(console.error);
}

/** Takes tasks off the list, and breaks off those that are being sent. */
export async function discard(ids: number[]): Promise<void> {
  await removeDeliveries(ids);
  for (const { taskId, cancel } of underWay.values()) if (ids.includes(taskId)) cancel.abort();
}

/** Keeps deliveries away from a destination while other work is done there. */
export function withDestinationLock<Result>(id: string, work: () => Promise<Result>): Promise<Result> {
  return navigator.locks.request(`destination ${id}`, work);
}

function queueRound(destinationId: string, isEager: boolean): Promise<void> {
  const key = `${destinationId} ${isEager}`;
  const round =
    waitingRounds.get(key) ??
    withDestinationLock(destinationId, () => {
      waitingRounds.delete(key);
      return sendAll(destinationId, isEager);
    });
  waitingRounds.set(key, round);
  return round;
}

async function sendAll(destinationId: string, isEager: boolean): Promise<void> {
  const tasks = (await deliveriesFor(destinationId)).filter((task) => !isStuck(task));
  if (pausedUntil(tasks, isEager) > Date.now()) return;
  // One that keeps failing goes last, in case the fault is its own.
  tasks.sort((one, other) => one.attempts - other.attempts);
  // The pause grows with all the destination's failed attempts, and starts again once the server has answered.
  let failedAttempts = tasks.reduce((sum, task) => sum + task.attempts, 0);
  for (const task of tasks) {
    if (!(await attempt(task, failedAttempts + 1))) return;
    failedAttempts = 0;
  }
}

/** Gives whether to go on with the destination's next file. */
async function attempt(task: DeliveryTask, attemptsInARow: number): Promise<boolean> {
  const setup = (await loadDestinations()).find(({ id }) => id === task.destinationId);
  // The pause is set beforehand, or a file that crashes the worker would be tried without end.
  const begun = {
    attempts: task.attempts + 1,
    dueAt: Date.now() + pauseAfterAttempts(attemptsInARow),
    failure: undefined,
  };
  if (!(await changeDelivery(task.id, begun))) return true;
  if (!setup) return false;
  const cancel = new AbortController();
  underWay.set(setup.id, { taskId: task.id, cancel });
  try {
    await sendTask(task, setup, cancel.signal);
    await removeDeliveries([task.id]);
    return true;
  } catch (error) {
    const failure = failureFrom(error);
    const dueAt = Date.now() + pauseAfterAttempts(attemptsInARow, failure);
    const failed = await changeDelivery(task.id, { failure, dueAt, writing: undefined });
    return !failed || isStuck(failed);
  } finally {
    underWay.delete(setup.id);
  }
}

async function waitingByDestination(): Promise<Map<string, DeliveryTask[]>> {
  const tasks = (await loadDeliveries()).intact.filter((task) => !isStuck(task));
  return Map.groupBy(tasks, ({ destinationId }) => destinationId);
}

function wakeWhenDue(): Promise<void> {
  return navigator.locks.request(DELIVERY_ALARM, async () => {
    const times = Array.from(await waitingByDestination(), ([id, tasks]) =>
      underWay.has(id) ? Date.now() + ALARM_MS : pausedUntil(tasks, false),
    );
    if (times.length === 0) return wakeAt(undefined);
    return wakeAt(Math.max(Math.min(...times), Date.now() + SHORTEST_WAIT_MS));
  });
}
