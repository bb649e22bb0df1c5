import { parseSettings } from '../../engine/analysis/settings.ts';
import { type Remedy, withRemedy } from '../../engine/base/finding.ts';
import { updateSettings } from '../state/study.ts';
import { Button } from './controls.tsx';

const take = (remedy: Remedy): Promise<boolean> =>
  updateSettings((draft) => Object.assign(draft, parseSettings(withRemedy(draft, remedy))));

/** A button for each remedy, which changes the settings of the open study. */
export function Remedies({ remedies = [] }: { remedies?: readonly Remedy[] | undefined }) {
  return (
    <>
      {remedies.map((remedy) => (
        <Button key={remedy.label} onClick={() => take(remedy)}>
          {remedy.label}
        </Button>
      ))}
    </>
  );
}
