import type { SavedAnalysis } from '../../../engine/export/saved-analysis.ts';
import type { InputFile } from '../../../engine/files/input.ts';
import { runAction } from '../../state/action.ts';
import { allFiles, analysis, mayDiscard, openFiles, problem } from '../../state/study.ts';
import { showView } from '../../state/views.ts';
import { EXAMPLES, filesOf } from '../start/examples.ts';
import { worker } from './actions.ts';

/** The changed files are read afresh, since their columns may have moved. */
async function applyTo(inputs: InputFile[], { settings }: SavedAnalysis, changed: string[]): Promise<void> {
  const settled = settings.reading.settled?.filter(
    ({ file }) => !changed.some((name) => `${file}/`.startsWith(`${name}/`)),
  );
  if (
    mayDiscard() &&
    (await openFiles(inputs, { settings: { ...settings, reading: { ...settings.reading, settled } } }))
  )
    showView('ranking');
}

/** Opens a saved analysis among the dropped files. Its inputs are in the same drop, the open study or an example. */
export async function claimSavedAnalysis(dropped: InputFile[]): Promise<boolean> {
  const found = await worker.findSaved({}, dropped);
  if (!found) return false;
  const { saved, others } = found;
  await runAction('Checking the inputs', async (task) => {
    const isInput = ({ name, blob }: InputFile): boolean =>
      saved.inputs.some((input) => input.name === name && input.bytes === blob.size);
    const example = Object.values(EXAMPLES).find((each) => filesOf(each).slice(0, 1).some(isInput));
    const {
      files: inputs,
      differing,
      notices = [],
    } = await worker.findInputs(task, saved, others, [...allFiles.value, ...(example ? filesOf(example) : [])]);
    if (differing) {
      const offer = inputs && {
        label: 'Apply its settings to the new files',
        take: () => applyTo(inputs, saved, differing.names),
      };
      problem.value = offer ? { cause: differing.problem.cause, level: 'warning', offer } : differing.problem;
      return;
    }
    if (
      !inputs ||
      !mayDiscard() ||
      !(await openFiles(inputs, { settings: saved.settings, title: example?.title, saved: true }))
    )
      return;
    showView('ranking');
    const findings = [...notices, ...(analysis.value ? await worker.checkReopened(task, saved) : [])];
    const level = findings.some((finding) => finding.level === 'warning') ? 'warning' : 'info';
    if (findings.length > 0) problem.value = { level, cause: findings.map(({ text }) => text).join(' ') };
  });
  return true;
}
