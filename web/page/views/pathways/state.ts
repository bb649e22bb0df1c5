import type { SetSettings } from '../../../engine/analysis/set-settings.ts';
import { choice } from '../../state/choice.ts';
import { LongRun } from '../../state/long-run.ts';
import { updateSettings } from '../../state/study.ts';
import { connect } from '../../worker/client.ts';
import type * as service from './service.ts';

export const worker = connect<typeof service>('pathways');

export type Overview = Awaited<ReturnType<typeof service.overview>>;
export const overview = new LongRun<Overview>();

/** By its name, so that it stays selected under another test. */
export const selectedSet = choice<string | undefined>(undefined);

export const updateSets = (change: Partial<SetSettings>): Promise<boolean> =>
  updateSettings((draft) => void Object.assign(draft.sets, change));
