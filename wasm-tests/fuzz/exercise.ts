// The property behind every fuzz test: any input gives results or a ProblemError, all the way to the exports.
import assert from 'node:assert/strict';
import { comparePreprocessings } from '../../web/engine/affy/agreement.ts';
import { measureArrays } from '../../web/engine/affy/quality.ts';
import { meanOutliers } from '../../web/engine/analysis/outliers.ts';
import { Session } from '../../web/engine/analysis/session.ts';
import { SET_TESTS } from '../../web/engine/analysis/set-settings.ts';
import { ProblemError } from '../../web/engine/base/problem.ts';
import { delongTests, methodOverlap } from '../../web/engine/diagnostics/comparisons.ts';
import { foldThresholds, varianceMap } from '../../web/engine/diagnostics/dfc.ts';
import { tableFile } from '../../web/engine/export/file.ts';
import { rScriptArchive } from '../../web/engine/export/r-script.ts';
import { rankedList } from '../../web/engine/export/ranked-list.ts';
import { matchInputs, readSavedAnalysis, saveAnalysis } from '../../web/engine/export/saved-analysis.ts';
import { rankingTable } from '../../web/engine/export/tables.ts';
import { assessQuality } from '../../web/engine/quality/index.ts';
import { arrayFilesOf } from '../../web/engine/read/affy/chip.ts';
import { testSets } from '../../web/engine/sets/index.ts';
import { setsAnswer } from '../../web/engine/sets/wording.ts';
import { sampleInfluence } from '../../web/engine/stability/influence.ts';
import { permutationFdr } from '../../web/engine/stability/permutation.ts';
import { resampleStability } from '../../web/engine/stability/resampling.ts';
import { describePermutations, describeStability } from '../../web/engine/stability/wording.ts';
import { reportHtml } from '../../web/page/report/index.ts';
import { core, filesOf } from '../support/reading.ts';

/** Room for the tables that the core builds once, but not for one block of a matrix. */
const MOST_KEPT_BYTES = 2 ** 18;
const MOST_TAKEN_BYTES = 2 ** 28;

function requirePlainWords(words) {
  assert.doesNotMatch(JSON.stringify(words ?? ''), /\bundefined\b|\bNaN\b|\[object |native code/);
}

/** What `work` gives, or undefined if it is refused in plain words. */
export async function unlessRefused(work) {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    requirePlainWords(error.message);
    return undefined;
  }
}

function requireDefined(id, { score, rank, p, reason }, features) {
  assert.equal(rank.length, features);
  for (let row = 0; row < features; row++) {
    assert(rank[row] >= 1 && rank[row] <= features, `${id} gives each feature a rank`);
    if (reason[row]) continue;
    assert(!Number.isNaN(score[row]), `${id} gives a score or a reason`);
    assert(!(p?.[row] < 0 || p?.[row] > 1), `${id} gives p-values from 0 to 1`);
  }
}

/** On the study's own sets, or else on a list of its first features. */
async function useSets(analysis, test) {
  const { settings, study, description } = analysis;
  const sets = { ...settings.sets, test, permutations: 100, collection: study.setFiles[0]?.name ?? 'lists' };
  const display = { ...settings.display, lists: [{ name: 'first', genes: description.ids.slice(0, 3) }] };
  const results = await testSets(Object.assign(Object.create(analysis), { settings: { ...settings, sets, display } }));
  assert(!results.p.some((p) => p < 0 || p > 1), `${test} gives p-values from 0 to 1`);
  requirePlainWords([results.notices, setsAnswer(results, 0.05, analysis).detail]);
}

async function useAnalysis(opened, files) {
  const { analysis } = opened;
  const { applicable: methods, description } = analysis;
  const { order, ids } = description;
  for (const id of methods) {
    await unlessRefused(async () => requireDefined(id, await analysis.scores(id), ids.length));
  }
  const uses = [
    async () => tableFile(analysis.core, await rankingTable(analysis, methods), 'csv'),
    async () => {
      const html = await reportHtml(analysis, { files, methods }, {});
      requirePlainWords(html.match(/<p>.*?<\/p>/gs));
    },
    async () => requirePlainWords(describeStability(await resampleStability(analysis, { resamples: 10 }))),
    async () => requirePlainWords(describePermutations(await permutationFdr(analysis, order, { permutations: 10 }))),
    ...SET_TESTS.map((test) => () => useSets(analysis, test)),
    () => sampleInfluence(analysis),
    () => methodOverlap(analysis, methods, 3),
    () => delongTests(analysis, order, methods),
    () => varianceMap(analysis),
    () => foldThresholds(analysis),
    () => meanOutliers(analysis),
    () => rankedList(analysis, order),
    () => rScriptArchive(analysis),
    () => measureArrays(core, arrayFilesOf(analysis.study)),
    () => comparePreprocessings(analysis, files),
  ];
  for (const use of uses) await unlessRefused(use);
  const [saved] = filesOf({ saved: await saveAnalysis(analysis, files, methods) });
  assert(await readSavedAnalysis(saved), 'A saved analysis opens again');
}

/** Says how far the files got: 'refused', 'read' or 'analysed'. `use` is what to do with an analysis. */
export async function exercise(files, settings = {}, use = useAnalysis) {
  const before = core.memoryUse();
  const reached = await openAndUse(files, settings, use);
  const after = core.memoryUse();
  assert(after.inUse - before.inUse < MOST_KEPT_BYTES, "The core's memory is given back");
  assert(after.reserved - before.reserved < MOST_TAKEN_BYTES, 'A small file takes little memory');
  return reached;
}

async function openAndUse(files, settings, use) {
  const session = new Session(core);
  try {
    const opened = await unlessRefused(() => session.open(files, settings));
    if (!opened) return 'refused';
    const { study, prepared, analysis, blocked } = opened;
    assert(analysis || blocked, 'There is an analysis or a reason');
    requirePlainWords([blocked, study.description.notices, prepared?.description.steps, prepared?.description.notices]);
    if (analysis) await use(opened, files);
    else if (prepared) await unlessRefused(() => assessQuality(core, opened));
    return analysis ? 'analysed' : study.description.dataset ? 'read' : 'refused';
  } finally {
    session.delete();
  }
}

export async function exerciseSaved(text, offered) {
  const saved = await unlessRefused(() => readSavedAnalysis(filesOf({ 'saved.json': text })[0]));
  const matched = saved && (await unlessRefused(() => matchInputs(saved, offered)));
  return matched ? exercise(matched.files, saved.settings) : 'refused';
}
