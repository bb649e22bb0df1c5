// How the user is looking at the table. None of it changes a result, so none of it is a setting.
import { choice } from '../../state/choice.ts';
import { type Job, useJob } from '../../state/job.ts';
import { updateSettings } from '../../state/study.ts';
import { connect } from '../../worker/client.ts';
import type { Found } from './found.ts';
import type { Sort } from './grid.tsx';
import type * as service from './service.ts';

export const worker = connect<typeof service>('ranking');

/** One name, or a list of them. The heat map can show the same. */
export const query = choice('');
export const showing = choice<'all' | 'differing' | 'higher' | 'lower'>('all');
export const onlyDfc = choice(false);
/** Unset for the order of the ranking itself. */
export const sort = choice<Sort | undefined>(undefined);
export const showsRanks = choice(false);
/** The columns that the user has added or taken away, by their keys. */
export const wantedColumns = choice<Record<string, boolean>>({});

export function orderBy(method: string): void {
  sort.value = undefined;
  void updateSettings((draft) => {
    draft.order = method;
  });
}

export function useFound(): Job<Found | undefined> {
  const text = query.value.trim();
  return useJob(async (task) => (text ? worker.search(task, text) : undefined), [text], { follows: 'prepared' });
}
