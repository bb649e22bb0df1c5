// Follows a plan, and guesses nothing. Each step is kept by its inputs, so a change repeats only what follows from it.
import { keyOf } from '../base/memo.ts';
import { ProblemError } from '../base/problem.ts';
import { counted } from '../base/text.ts';
import type { MatrixPlan, Plan } from '../plan/plan.ts';
import { readSymbols } from './annotation.ts';
import { collapsed, idNotices } from './features.ts';
import { type Context, keepMatrix, readMatrix } from './matrix.ts';
import { conversionOf, converted } from './rescale.ts';
import { readSheets } from './sheet.ts';
import type { Dataset, Scale, Study } from './study.ts';
import { notesOf } from './table.ts';
import { readTruth } from './truth.ts';

/** The matrix with its symbols, and with its features merged if the plan says so. */
export async function readDataset(context: Context, plan: MatrixPlan, annotation: Plan['annotation']) {
  const { core, memo } = context;
  const { name, scale = 'log2', unit, collapse, collapseBy } = plan;
  const written = await readMatrix(context, plan);
  const named = await memo.get(['symbols', keyOf(written), annotation, plan.entrez, plan.builtInSymbols], () =>
    readSymbols(context, written, annotation, plan),
  );
  const conversion = conversionOf(scale);
  const scaled = conversion
    ? await keepMatrix(context, ['converted', keyOf(named), scale], converted(core, named, conversion))
    : named;
  const inputs = [keyOf(scaled), collapse, collapseBy];
  const matrix = collapse ? await keepMatrix(context, ['collapsed', inputs], collapsed(core, scaled, plan)) : scaled;
  return memo.get(['dataset', inputs, scale], () => {
    const { ids, samples, symbols, probeClasses, chipType, attributes, profile, take } = matrix;
    const dataset: Dataset = {
      name,
      ids,
      samples,
      scale: conversion?.scale ?? (scale as Scale),
      unit,
      symbols,
      symbolsBuiltIn: symbols && named.symbolsBuiltIn,
      probeClasses,
      chipType,
      attributes,
    };
    const gaps = `The matrix has ${counted(profile.missing, 'missing value')} in ${counted(profile.missing + profile.present, 'cell')}.`;
    const remarks = chipType ? [] : [...notesOf(profile.missing > 0 && gaps), ...idNotices(ids)];
    return { dataset, notices: [...matrix.notices, ...remarks], written, take };
  });
}

/** The study takes over the context's memo. */
export async function read(context: Context, plan: Plan): Promise<Study> {
  const { memo } = context;
  const setFiles = context.parts.filter(({ use }) => use === 'sets').map(({ source }) => source);
  const owner = { memo, setFiles, delete: () => memo.delete() };
  if (!plan.matrix?.scale) {
    const takeValues = () => Promise.reject(new ProblemError(plan.pending ?? { cause: 'There is no matrix.' }));
    return { description: { ...plan, sheet: [], lists: [] }, takeValues, ...owner };
  }
  const { dataset, written, take, ...matrix } = await readDataset(context, plan.matrix, plan.annotation);
  const sheets = await readSheets(context, plan.sheets, written, dataset.name);
  const { labels, lists, ...truth } = await readTruth(context, plan.lists, dataset);
  const notices = [plan, matrix, sheets, truth].flatMap((step) => step.notices);
  const sources = plan.files.filter(({ use }) => use === 'matrix' || use === 'cdf');
  return {
    description: { ...plan, dataset, sheet: sheets.columns, truth: labels, lists, notices },
    arrays: written.arrays && (await memo.get(['arrays', sources], () => written.arrays)),
    takeValues: take,
    ...owner,
  };
}
