import type { Analysis } from '../../engine/analysis/analysis.ts';
import type { Opened } from '../../engine/analysis/session.ts';
import type { Core } from '../../engine/base/core.ts';
import type { Task } from '../../engine/base/task.ts';

/**
 * The first argument of every function in a `service.ts`. Reading `opened` or `analysis` ties the call to them:
 * `task` is then cancelled before their handles are freed. So read them first, and pass `task` to all long work.
 */
export interface Context {
  readonly core: Core;
  readonly task: Task;
  readonly opened: Opened;
  readonly analysis: Analysis;
}
