import { readSavedAnalysis } from '../../../engine/export/saved-analysis.ts';
import { type InputFile, loneFiles } from '../../../engine/files/input.ts';
import type { Replication } from '../../../engine/replication/index.ts';
import { describeReplicated } from '../../../engine/replication/wording.ts';
import { Await, Card, EmptyState, NoticeBox, Remedies, Tabs } from '../../kit/index.ts';
import { choice } from '../../state/choice.ts';
import { useJob } from '../../state/job.ts';
import { analysis, display, snapshot } from '../../state/study.ts';
import { currentView, type View } from '../../state/views.ts';
import { addStudies } from './edits.ts';
import { Frozen } from './frozen.tsx';
import { Agreement, Forest, PooledGenes } from './genes.tsx';
import { Methods } from './methods.tsx';
import { GeneSets } from './sets.tsx';
import { hasOthers, keptContest, keptSets, useReplication, worker } from './state.ts';
import { AddButtons, Studies, StudyDoubts } from './studies.tsx';
import './replication.css';

const SECTIONS = ['Agreement', 'Pooled genes', 'Gene sets', 'Methods', 'FFPE and frozen'] as const;
const section = choice<(typeof SECTIONS)[number]>('Agreement');

function Doubts({ replication: { questions, notices } }: { replication: Replication }) {
  const doubts = [...questions.map(({ cause, remedies }) => ({ text: cause, remedies })), ...notices];
  return (
    <>
      {doubts.map(({ text, remedies }) => (
        <NoticeBox key={text} level="warning" actions={remedies?.length ? <Remedies remedies={remedies} /> : undefined}>
          {text}
        </NoticeBox>
      ))}
    </>
  );
}

function Results({ replication, frozenColumns }: { replication: Replication; frozenColumns: string[] }) {
  if (replication.agreements.length === 0) return null;
  // Time to event has one method, and so no contest.
  const names = SECTIONS.filter((name) => name !== 'Methods' || !snapshot.value?.comparison?.survival);
  return (
    <>
      <Card title={describeReplicated(replication, display.value.fdr)}>
        {replication.agreements.map(({ study, sentence }) => (
          <p key={study} class="replication-answer">
            {sentence}
          </p>
        ))}
      </Card>
      <Tabs names={names} section={section} />
      {section.value === 'Agreement' && <Agreement replication={replication} />}
      {section.value === 'Pooled genes' && <PooledGenes replication={replication} />}
      {section.value === 'Gene sets' && <GeneSets />}
      {section.value === 'Methods' && <Methods />}
      {section.value === 'FFPE and frozen' && <Frozen columns={frozenColumns} />}
    </>
  );
}

function Several({ frozenColumns }: { frozenColumns: string[] }) {
  const added = useJob(worker.addedStudies, []);
  const studies = added.value ?? added.previous ?? [];
  const job = useReplication();
  return (
    <>
      <StudyDoubts studies={studies} />
      <Await job={job}>
        {(replication) => (
          <>
            <Doubts replication={replication} />
            <Results replication={replication} frozenColumns={frozenColumns} />
          </>
        )}
      </Await>
      <Studies studies={studies} replication={job.value} />
      {job.value?.agreements.length === 0 && <Frozen columns={frozenColumns} />}
    </>
  );
}

function ReplicationView() {
  const frozenColumns = useJob(worker.frozenColumns, [], { follows: 'model' }).value ?? [];
  if (hasOthers()) return <Several frozenColumns={frozenColumns} />;
  return (
    <>
      <EmptyState title="Does it replicate?" actions={<AddButtons isFirst />}>
        Drop another study here, from any platform, such as a series from GEO with its annotation. You will see how many
        of your genes hold there, and can pool the two. Nothing is uploaded.
      </EmptyState>
      {frozenColumns.length > 0 && <Frozen columns={frozenColumns} />}
    </>
  );
}

function InEachStudy({ row }: { row: number }) {
  const replication = useReplication().value;
  const gene = replication?.rows.indexOf(row) ?? -1;
  return replication?.agreements.length && gene >= 0 ? <Forest replication={replication} gene={gene} /> : null;
}

/** Here a drop is one more study, unless it is a saved analysis that has several already. */
async function claimDrop(files: InputFile[]): Promise<boolean> {
  if (currentView.value !== 'replication' || !analysis.value) return false;
  const saved = await Promise.all(loneFiles(files).map(readSavedAnalysis));
  if (saved.some((each) => each?.settings.replication.studies.length)) return false;
  await addStudies(files);
  return true;
}

export const view: View = {
  place: { step: 'Replication' },
  needs: 'analysis',
  Component: ReplicationView,
  claimDrop,
  reportInput: () => ({ contest: keptContest.value, sets: keptSets.value }),
  FeaturePanel: ({ row }) => (hasOthers() ? <InEachStudy row={row} /> : null),
};
