import { signal } from '@preact/signals';
import type { Prediction } from '../../../engine/analysis/predict.ts';
import { type InputFile, loneFiles } from '../../../engine/files/input.ts';
import { isSignatureFile } from '../../../engine/signature/lock.ts';
import { scoreTable } from '../../../engine/signature/tables.ts';
import { describePrediction, describeProbability } from '../../../engine/signature/wording.ts';
import { Await, boundTo, Checkbox, EmptyState, FileButton, Findings } from '../../kit/index.ts';
import { choice } from '../../state/choice.ts';
import { addFiles } from '../../state/drop.ts';
import { LongRun, useLongRun } from '../../state/long-run.ts';
import { snapshot } from '../../state/study.ts';
import { showView, type View } from '../../state/views.ts';
import { connect } from '../../worker/client.ts';
import { Assessed, Verdict, WholeTable } from '../signature/parts.tsx';
import type * as service from './service.ts';

const worker = connect<typeof service>('predict');
const run = new LongRun<Prediction>();

/** It outlasts the study, so that one signature can be tried on several. `count` tells one file from the next. */
const given = signal<{ file: InputFile; count: number } | undefined>();
const standardise = choice(false);

function give([file]: InputFile[]): void {
  if (file) given.value = { file, count: (given.value?.count ?? 0) + 1 };
}

function Result({ prediction }: { prediction: Prediction }) {
  const { locked, notices, cautions, validation } = prediction;
  const chance = describeProbability(locked.predicts, locked.calibration.horizon);
  return (
    <>
      <Findings findings={[...cautions, ...notices]} />
      <Verdict sentences={describePrediction(locked, validation)} />
      {validation && <Assessed assessment={validation} />}
      <WholeTable
        title="Scores"
        caption={`Each sample’s score and, where it can be given, its ${chance}.`}
        table={scoreTable(prediction)}
      />
    </>
  );
}

function Applied({ file, count }: { file: InputFile; count: number }) {
  const job = useLongRun(run, [count, standardise.value], (task) => worker.apply(task, file, standardise.value));
  return (
    <>
      <div class="toolbar">
        <b>{file.name}</b>
        <FileButton onFiles={give}>Choose another signature</FileButton>
        <Checkbox label="Standardise within this cohort, which is from another platform" {...boundTo(standardise)} />
      </div>
      <Await job={job}>{(prediction) => <Result prediction={prediction} />}</Await>
    </>
  );
}

function Predict() {
  if (given.value && snapshot.value?.study.dataset) return <Applied {...given.value} />;
  if (given.value)
    return <EmptyState title="Now drop the new samples">{given.value.file.name} will be applied to them.</EmptyState>;
  const choose = (
    <FileButton kind="primary" onFiles={give}>
      Choose a signature
    </FileButton>
  );
  return (
    <EmptyState title="Apply a locked signature to these samples" actions={choose}>
      Choose or drop a signature that was saved from another study. If the sheet has the outcome, the signature is
      tested too.
    </EmptyState>
  );
}

export const view: View = {
  place: { step: 'Signature', label: 'Apply', order: 20 },
  needs: 'nothing',
  Component: Predict,
  async claimDrop(files) {
    const lone = loneFiles(files);
    const isOurs = await Promise.all(lone.map(isSignatureFile));
    const ours = lone.filter((_, i) => isOurs[i]);
    if (ours.length === 0) return false;
    give(ours);
    // The rest wait their turn, which comes once this drop is done with.
    const others = files.filter((file) => !ours.includes(file));
    if (others.length > 0) void addFiles(others);
    showView('predict');
    return true;
  },
  awaitsStudy: () => Boolean(given.value),
  reportInput: () => run.value,
};
