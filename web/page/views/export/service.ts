import { methodsText } from '../../../engine/export/methods-text.ts';
import { rScriptArchive } from '../../../engine/export/r-script.ts';
import { rankedList } from '../../../engine/export/ranked-list.ts';
import { reportContents } from '../../../engine/export/report-contents.ts';
import {
  matchInputs,
  requireAsSaved,
  type SavedAnalysis,
  saveAnalysis,
} from '../../../engine/export/saved-analysis.ts';
import { matrixFile } from '../../../engine/export/tables.ts';
import type { InputFile } from '../../../engine/files/input.ts';
import { TEST_METHOD } from '../../../engine/methods/table.ts';
import { familiar } from '../../worker/blobs.ts';
import type { Context } from '../../worker/context.ts';
import type { Results } from '../ranking/results.ts';

export const paragraph = ({ analysis }: Context) => methodsText(analysis);

export const matrix = ({ analysis, task }: Context) => matrixFile(analysis, 'log2', task);

export const gseaList = ({ analysis, task }: Context) => rankedList(analysis, analysis.description.order, task);

export const rScript = ({ analysis, task }: Context) => rScriptArchive(analysis, task);

/** The scores come with the contents, since the page's own may still be on their way. */
export async function report({ core, analysis, opened, task }: Context, files: InputFile[], methods: string[]) {
  const { description, comparison, model } = analysis;
  const results: Results = {
    analysis: description,
    comparison,
    average: core.modelEffect(model).average,
    order: await analysis.scores(description.order, task),
    test: analysis.applicable.includes(TEST_METHOD) ? await analysis.scores(TEST_METHOD, task) : undefined,
  };
  return { results, contents: await reportContents(analysis, opened, { files: familiar(files), methods }, task) };
}

export const save = ({ analysis, task }: Context, files: InputFile[], methods: string[]) =>
  saveAnalysis(analysis, familiar(files), methods, task);

export const findInputs = ({ task }: Context, saved: SavedAnalysis, offered: InputFile[]) =>
  matchInputs(saved, familiar(offered), task);

export const checkReopened = ({ analysis }: Context, saved: SavedAnalysis) => requireAsSaved(saved, analysis);
