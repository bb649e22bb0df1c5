import { signal } from '@preact/signals';
import { Button, EmptyState, Tabs } from '../../kit/index.ts';
import { snapshot } from '../../state/study.ts';
import { showView, type View } from '../../state/views.ts';
import { AgainstTruth, FloorSweep, Overlap } from './comparisons.tsx';
import { DfcThresholds } from './dfc.tsx';
import { Weights } from './weights.tsx';

const SECTIONS = [
  { label: 'DFC thresholds', Content: DfcThresholds },
  { label: 'WAD weights', Content: Weights },
  { label: 'Overlap', Content: Overlap },
  { label: 'Precision and tests', Content: AgainstTruth, needsTruth: true },
  { label: 'Floor', Content: FloorSweep, needsTruth: true },
];

const section = signal('DFC thresholds');

function Diagnostics() {
  const { Content = Overlap, needsTruth } = SECTIONS.find(({ label }) => label === section.value) ?? {};
  return (
    <>
      <Tabs names={SECTIONS.map(({ label }) => label)} section={section} />
      {needsTruth && !snapshot.value?.study.truth ? (
        <EmptyState
          icon="roc"
          title="This needs a truth list"
          actions={<Button onClick={() => showView('roc')}>Add a truth list</Button>}
        >
          A truth list names the features known to differ. Paste one, or drop a file with an id on each line.
        </EmptyState>
      ) : (
        <Content />
      )}
    </>
  );
}

export const view: View = {
  place: { step: 'Compare methods', label: 'Diagnostics', order: 20 },
  needs: 'analysis',
  Component: Diagnostics,
};
