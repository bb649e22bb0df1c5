import { meanOutliers } from '../../../engine/analysis/outliers.ts';
import * as comparisons from '../../../engine/diagnostics/comparisons.ts';
import * as dfc from '../../../engine/diagnostics/dfc.ts';
import type { InputFile } from '../../../engine/files/input.ts';
import type { Context } from '../../worker/context.ts';

export const varianceMap = ({ analysis, task }: Context) => dfc.varianceMap(analysis, task);

export const foldThresholds = ({ analysis, task }: Context) => dfc.foldThresholds(analysis, task);

export const outliers = ({ analysis }: Context) => meanOutliers(analysis);

export const overlap = ({ analysis, task }: Context, methods: string[], top: number) =>
  comparisons.methodOverlap(analysis, methods, top, task);

export const curves = ({ analysis, task }: Context, methods: string[]) =>
  comparisons.truthCurves(analysis, methods, task);

export const delong = ({ analysis, task }: Context, method: string, methods: string[]) =>
  comparisons.delongTests(analysis, method, methods, task);

export const floors = ({ analysis, task }: Context, files: InputFile[], methods: string[], levels: number[]) =>
  comparisons.studyFloorSweep(analysis, files, methods, levels, task);
