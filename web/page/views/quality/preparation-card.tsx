import { kindOf } from '../../../engine/prepare/draft.ts';
import type { Preparation } from '../../../engine/prepare/preparation.ts';
import { hasIntensity } from '../../../engine/read/study.ts';
import { Card, Checkbox, NumberField, Segmented } from '../../kit/index.ts';
import { settings, snapshot, updateSettings } from '../../state/study.ts';

const NORMALISATIONS = [
  { value: 'none', label: 'None' },
  { value: 'median', label: 'Median' },
  { value: 'quantile', label: 'Quantile' },
] as const;

const setter =
  <Name extends keyof Preparation>(name: Name) =>
  (value: Preparation[Name]): void =>
    void updateSettings(({ preparation }) => {
      preparation[name] = value;
    });

function NanoStringControls() {
  const { positiveControls, housekeeping } = settings.value.preparation;
  const applied = snapshot.value?.prepared?.laneFactors;
  return (
    <div class="toolbar">
      <Checkbox
        label="Scale to positive controls"
        value={positiveControls ?? Boolean(applied?.positive)}
        onChange={setter('positiveControls')}
      />
      <Checkbox
        label="Scale to housekeeping genes"
        value={housekeeping ?? Boolean(applied?.housekeeping)}
        onChange={setter('housekeeping')}
      />
    </div>
  );
}

export function PreparationCard() {
  const { study, prepared } = snapshot.value ?? {};
  if (!study?.dataset) return null;
  const { floor, countFilter, normalise, dropLowest } = settings.value.preparation;
  const { scale } = study.dataset;
  const kind = kindOf(study.dataset);
  const isFloored = kind !== 'counts' && (scale === 'linear' || scale === 'counts');
  return (
    <Card title="Preparation" caption="How the values as read became the log2 values that every method sees.">
      {kind === 'nanostring' && isFloored && <NanoStringControls />}
      <div class="toolbar">
        {isFloored && <NumberField label="Floor" value={floor} min={1e-9} max={1e9} onChange={setter('floor')} />}
        {kind !== 'counts' && (
          <Segmented label="Normalise" value={normalise} options={NORMALISATIONS} onChange={setter('normalise')} />
        )}
        {hasIntensity(scale) && (
          <NumberField
            label="Drop lowest-expressed (%)"
            value={Number((100 * dropLowest).toPrecision(12))}
            min={0}
            max={99}
            onChange={(percent) => setter('dropLowest')(percent / 100)}
          />
        )}
        {kind === 'counts' && (
          <Checkbox label="Filter low counts" value={countFilter} onChange={setter('countFilter')} />
        )}
      </div>
      <ol class="preparation-steps">
        {prepared?.steps.map((step) => (
          <li key={step}>{step}</li>
        ))}
      </ol>
    </Card>
  );
}
