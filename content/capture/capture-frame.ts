import { sealSnapshot } from '../../src/archive/secrets/seal-snapshot.ts';
import { modeOf, snapshotTree } from '../../src/archive/snapshot-tree.ts';
import type { CaptureRequest, FrameCapture } from '../../src/platform/page-channel.ts';
import { observeConcealed } from './concealed/observe-concealed.ts';
import { observeCustomStates } from './styles/custom-states.ts';
import { observeFonts, traceBlobFonts } from './styles/fonts.ts';
import { giveKey, ownFrameKey } from './frame-keys.ts';
import { observeLayout } from './elements/layout-state.ts';
import { observeNoscripts } from './elements/noscripts.ts';
import { liveOf, type Observation } from './observation.ts';
import { observePictures } from './pictures/pictures.ts';
import { observeReadingLayout } from './styles/reading-layout.ts';
import { observeRegisteredProperties } from './styles/registered-properties.ts';
import { observeRequests } from './network/requests.ts';
import { observeRevokedBackgrounds } from './pictures/revoked-backgrounds.ts';
import { observeRoutes } from './elements/routes.ts';
import { sampleAppearances } from './sample-appearances.ts';
import { withinSelection } from './selection/selection.ts';
import { observeServiceWorker } from './network/service-worker.ts';
import { observeSheets } from './styles/sheets.ts';

/** This frame as it is now. The tree is read in one unbroken task, so it is of one moment. */
export async function captureFrame(
  { role, frameId, forReading }: CaptureRequest,
  observation: Observation,
): Promise<FrameCapture> {
  const { records, requests, problems, pictures } = observation;
  observeRequests(requests);
  // The browser centres a lone image by a shadow root of its own.
  if (document.body && document.contentType.startsWith('image/'))
    observation.extraStyles.set(document.body, 'display:flex');
  const root = snapshotTree(
    document.documentElement,
    role === 'selection' ? withinSelection(observation) : observation,
  );
  const childKeys = giveFramesKeys(observation);
  observeLayout(observation);
  observeNoscripts(observation);
  const origins = { earlierBases: observeRoutes(observation), fromServiceWorker: observeServiceWorker() };
  if (forReading) observeReadingLayout(observation);
  const isWholePage = !forReading && role !== 'selection';
  observeConcealed(observation);
  const viewport = isWholePage ? sampleAppearances(observation) : undefined;
  keepTitle(observation);
  const [sheets, fonts] = await Promise.all([
    observeSheets(observation),
    observeFonts(observation),
    observePictures(observation),
  ]);

  const css = [
    ...[...sheets.sheets, ...sheets.sheetFiles.values()].map(({ text }) => text),
    ...observation.sheetOwners
      .map((owner) => records.get(owner)?.children?.[0])
      .filter((text) => typeof text === 'string'),
  ];
  await traceBlobFonts(fonts, css, observation);
  const photographed = await observeRevokedBackgrounds(observation, css, pictures);
  observeCustomStates(records, css);
  const registeredProperties = document.scripts.length > 0 ? observeRegisteredProperties(css) : [];

  const observed = {
    url: observation.opening.url,
    baseUrl: document.baseURI,
    encoding: document.characterSet,
    mode: modeOf(document),
    tree: root,
    pictures,
    frames: new Map(),
    problems,
    live: {
      ...sheets,
      ...origins,
      photographed,
      window: { width: innerWidth, height: innerHeight, isDark: matchMedia('(prefers-color-scheme: dark)').matches },
      viewport,
      frameId,
      pixelRatio: devicePixelRatio,
      requests,
      fonts,
      registeredProperties,
    },
  };
  const snapshot = sealSnapshot(observed, observation.secrets, observation.typed);
  return { snapshot, childKeys, key: role === 'frame' ? await ownFrameKey() : undefined };
}

function keepTitle({ records, opening }: Observation): void {
  const record = records.get(document.querySelector('head > title') as Element);
  if (record && opening.title) record.children = [opening.title];
}

function giveFramesKeys({ frames, records }: Observation): string[] {
  return frames.flatMap((frame) => {
    const record = records.get(frame);
    return record && frame.contentWindow ? (liveOf(record).frame = giveKey(frame.contentWindow)) : [];
  });
}
