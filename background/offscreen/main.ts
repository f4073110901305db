import { offscreenChannel } from '../../src/platform/offscreen-channel.ts';
import { engine } from './engine.ts';
import { extraction } from './extraction.ts';
import { library } from './library.ts';
import { sharedFiles } from './shared-files.ts';
import { writers } from './writers.ts';

offscreenChannel.serve({ ...engine, ...writers, ...extraction, ...library, ...sharedFiles });
