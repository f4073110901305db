import pLimit from 'p-limit';
import { type Asset, type FetchFailure, isFailure } from '../model/archive/asset.ts';

/** Browsers open six connections to an HTTP/1.1 host. More requests would spend their time limit in its queue. */
const CONNECTIONS = 6;
/** For a host that carries many requests on one connection. */
const STREAMS = 48;

export interface HostGate {
  run(attempt: () => Promise<Asset | FetchFailure>): Promise<Asset | FetchFailure>;
  /** The host has answered once, so a later timeout does not make us give it up. */
  answered(): void;
  /** The host speaks HTTP/2 or HTTP/3, which carry many requests on one connection. */
  widen(): void;
}

/** Paces the requests to each host, and stops asking one that has never answered. */
export function hostGates(): (host: string) => HostGate {
  const gates = new Map<string, HostGate>();
  return (host) => {
    const gate = gates.get(host) ?? openGate();
    gates.set(host, gate);
    return gate;
  };
}

function openGate(): HostGate {
  const limit = pLimit(CONNECTIONS);
  let state: 'unknown' | 'alive' | 'silent' = 'unknown';
  return {
    run: (attempt) =>
      limit(async () => {
        if (state === 'silent') return { reason: 'timeout' };
        const result = await attempt();
        if (state === 'unknown' && isFailure(result) && result.reason === 'timeout') state = 'silent';
        return result;
      }),
    answered() {
      state = 'alive';
    },
    widen() {
      limit.concurrency = STREAMS;
    },
  };
}
