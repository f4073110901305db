import type { Connect } from '../destination.ts';
import { downloadOnce } from '../download-once.ts';

export const connectTo: Connect = ({ signal }) => ({
  test: () => Promise.resolve(),
  send: (parcel) => downloadOnce(parcel, signal),
});
