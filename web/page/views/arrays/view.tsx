import { Await } from '../../kit/index.ts';
import { useJob } from '../../state/job.ts';
import { snapshot } from '../../state/study.ts';
import type { View } from '../../state/views.ts';
import { AgreementSection } from './agreement.tsx';
import { PreprocessingCard } from './preprocessing.tsx';
import { QualitySection } from './quality.tsx';
import { worker } from './worker.ts';
import './arrays.css';

function Arrays() {
  const quality = useJob((task) => worker.quality(task), [], { follows: 'dataset' });
  return (
    <>
      <PreprocessingCard hasMismatchProbes={(quality.value ?? quality.previous)?.hasMismatchProbes ?? true} />
      <Await job={quality}>{(measured) => <QualitySection quality={measured} />}</Await>
      <AgreementSection />
    </>
  );
}

export const view: View = {
  place: { step: 'Data', label: 'Arrays', order: 20 },
  needs: 'study',
  Component: Arrays,
  shown: () => snapshot.value?.study.dataset?.chipType !== undefined,
};
