import type { Connect } from '../destination.ts';
import { downloadOnce } from '../downloads/download-once.ts';

export const connectTo: Connect = ({ signal }) => ({
  test: () => Promise.resolve(),
  send: (parcel) => downloadOnce(parcel, signal),
});
