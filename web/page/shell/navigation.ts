import type { IconName } from '../kit/icon.tsx';
import { type Step, type View, views } from '../state/views.ts';

/** The researcher's steps, in the order of the work, and then the two further rooms. */
export const WINGS: readonly { name: string; steps: readonly { name: Step; icon: IconName }[] }[] = [
  {
    name: 'Your study',
    steps: [
      { name: 'Data', icon: 'files' },
      { name: 'Quality', icon: 'quality' },
      { name: 'Genes', icon: 'ranking' },
      { name: 'Pathways', icon: 'pathways' },
      { name: 'Signature', icon: 'signature' },
      { name: 'Replication', icon: 'replication' },
      { name: 'Report', icon: 'download' },
    ],
  },
  {
    name: 'Further',
    steps: [
      { name: 'Compare methods', icon: 'workbench' },
      { name: 'Classroom', icon: 'classroom' },
    ],
  },
];

/** The views that a step now offers, each after its id. */
export const viewsOf = (step: Step): [string, View][] =>
  [...views]
    .filter(([, view]) => view.place?.step === step && view.shown?.() !== false)
    .sort(([, a], [, b]) => (a.place?.order ?? 0) - (b.place?.order ?? 0));

export const labelOf = ({ place }: View): string | undefined => place?.label ?? place?.step;
