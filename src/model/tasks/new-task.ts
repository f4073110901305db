import { chapterKey } from '../address/post-address.ts';
import { DOWNLOADS } from '../destinations/destination.ts';
import { withTags } from '../library/tags.ts';
import type { Task, TaskRequest } from './task.ts';

export type NewTask = TaskRequest & Omit<Task, 'id' | 'kind'>;

export const destinationLane = (destinationId: string): string => `destination ${destinationId}`;
const hostLane = (url: string): string => `host ${URL.parse(url)?.hostname}`;

/** A request that brings a lease is running from the start. */
export function newTask(request: TaskRequest): NewTask {
  const state = request.lease
    ? ({ status: 'running', attempts: 1 } as const)
    : ({ status: 'waiting', attempts: 0 } as const);
  const place = placeOf(request);
  return { dueAt: 0, ...state, ...request, ...place, pool: request.pool ?? place.pool };
}

export function placeOf(request: TaskRequest): Pick<Task, 'pool' | 'lane' | 'subject'> {
  switch (request.kind) {
    case 'save': {
      const { url, mode, seriesId } = request;
      const subject = ['save', seriesId, mode, seriesId ? chapterKey(url) : url].join(' ');
      return { pool: 'pages', lane: hostLane(url), subject };
    }
    case 'deliver': {
      const { destinationId, cargo, archiveId } = request;
      const lane = destinationLane(destinationId);
      const subject = [lane, ...(cargo.kind === 'page' ? [archiveId, cargo.format] : [cargo.name])].join(' ');
      return { pool: destinationId === DOWNLOADS.id ? 'downloads' : 'uploads', lane, subject };
    }
    case 'look':
      return { pool: 'looks', lane: hostLane(request.url), subject: `look ${request.watchId}` };
    case 'assemble':
      return { pool: 'series', lane: `series ${request.seriesId}`, subject: `assemble ${request.seriesId}` };
    case 'chore':
      return { pool: 'upkeep', lane: request.chore, subject: request.chore };
  }
}

/** A save that is waiting or has failed, with what a second request for its address adds. */
export function joinSaves<Save extends TaskRequest<'save'>>(first: Save, second: TaskRequest<'save'>): Save {
  return {
    ...first,
    purpose: first.purpose === 'library' ? second.purpose : first.purpose,
    recordInLibrary: [first, second].some((one) => one.recordInLibrary || one.purpose === 'library') || undefined,
    formats: [...new Set([...first.formats, ...second.formats])],
    tags: withTags(first.tags ?? [], second.tags ?? []),
    render: second.render ?? first.render,
    tabId: second.tabId ?? first.tabId,
    // An address that the user gave, and not a page, may be a private one.
    foundOn: second.foundOn && first.foundOn,
    pool: second.pool === 'pages' ? second.pool : first.pool,
  };
}

/** Whether a save that has begun gives all that a second request for its address asks for. */
export function covers(first: TaskRequest<'save'>, second: TaskRequest<'save'>): boolean {
  const asked = ({ formats, tags = [], render, recordInLibrary }: TaskRequest<'save'>): string =>
    JSON.stringify([formats, tags, render, recordInLibrary]);
  return asked(joinSaves(first, second)) === asked(joinSaves(first, first));
}
