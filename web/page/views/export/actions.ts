import type { Task } from '../../../engine/base/task.ts';
import type { TableFormat } from '../../../engine/export/file.ts';
import { saveFile } from '../../kit/index.ts';
import { runOf } from '../../state/scores.ts';
import { allFiles, analysis, markSaved, studyMark } from '../../state/study.ts';
import { views } from '../../state/views.ts';
import { connect } from '../../worker/client.ts';
import { worker as ranking } from '../ranking/state.ts';
import type * as service from './service.ts';

export const worker = connect<typeof service>('export');

/** The method that gives the order, then every other that applies and is not waiting to be asked for. */
function wantedMethods(): string[] {
  const { order = '', methods = [] } = analysis.value ?? {};
  const others = methods.filter(({ id, obstacle }) => !obstacle && runOf(id)?.seconds === undefined);
  return [...new Set([order, ...others.map(({ id }) => id)])];
}

const saveAs = (name: string, make: (task: Task) => Promise<Blob | string>): Promise<void> =>
  saveFile(studyMark.value ? `${studyMark.value}-${name}` : name, make);

export const saveTable = (format: TableFormat) =>
  saveAs(`ranking.${format}`, (task) => ranking.rankingFile(task, { methods: wantedMethods(), format }));

export const saveMatrix = () => saveAs('log2-matrix.tsv', worker.matrix);

export const saveGseaList = () => saveAs('ranking.rnk', worker.gseaList);

export const saveRScript = () => saveAs('limma-check.zip', worker.rScript);

export const saveReport = () =>
  saveAs('report.html', async (task) => {
    const inputs = Object.fromEntries(Array.from(views, ([id, view]) => [id, view.reportInput?.()]));
    const html = await worker.report(task, { files: allFiles.value, methods: wantedMethods(), inputs });
    return new Blob([html], { type: 'text/html' });
  });

export const saveAnalysisFile = () =>
  saveAs('analysis.json', async (task) => {
    const json = await worker.save(task, allFiles.value, wantedMethods());
    markSaved();
    return json;
  });
