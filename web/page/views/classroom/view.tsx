import './classroom.css';
import { Button, ProblemBox, Tabs } from '../../kit/index.ts';
import type { View } from '../../state/views.ts';
import { Lessons } from './lessons.tsx';
import { ShuffledStudy } from './shuffle.tsx';
import { Simulator } from './simulator/simulator.tsx';
import { followLink, linkProblem, SECTIONS, section } from './state.ts';
import { outcomeColumns } from './threshold/study.ts';
import { WhyThisRank } from './why/panel.tsx';

const CONTENTS = { Lessons, Simulator, 'Shuffle your study': ShuffledStudy };

function dismiss(): void {
  linkProblem.value = undefined;
}

function Classroom() {
  const Content = CONTENTS[section.value];
  return (
    <>
      {linkProblem.value && (
        <ProblemBox problem={linkProblem.value} level="warning" actions={<Button onClick={dismiss}>Dismiss</Button>} />
      )}
      <Tabs names={SECTIONS} section={section} />
      <Content />
    </>
  );
}

void followLink(location.hash);
addEventListener('hashchange', () => followLink(location.hash));

export const view: View = {
  place: { step: 'Classroom' },
  needs: 'nothing',
  Component: Classroom,
  FeaturePanel: WhyThisRank,
  rankingColumns: outcomeColumns,
};
