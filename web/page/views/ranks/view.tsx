import type { View } from '../../state/views.ts';
import { Ranking } from '../ranking/view.tsx';

export const view: View = {
  place: { step: 'Compare methods', label: 'Ranks' },
  needs: 'analysis',
  Component: () => <Ranking isComparing />,
};
