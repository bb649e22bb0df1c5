import { kindOf } from '../../../engine/prepare/draft.ts';
import type { Preparation } from '../../../engine/prepare/preparation.ts';
import { hasIntensity } from '../../../engine/read/study.ts';
import { Card, Checkbox, NumberField, Segmented, Select } from '../../kit/index.ts';
import { settings, snapshot, updateSettings } from '../../state/study.ts';

const NORMALISATIONS = [
  { value: 'none', label: 'None' },
  { value: 'stable', label: 'Stable features' },
  { value: 'median', label: 'Median' },
  { value: 'quantile', label: 'Quantile' },
] as const;

const setter =
  <Name extends keyof Preparation>(name: Name) =>
  (value: Preparation[Name]): void =>
    void updateSettings(({ preparation }) => {
      preparation[name] = value;
    });

/** What the user set, or else what was chosen from the data. */
const inForce = <Name extends keyof Preparation>(name: Name): Preparation[Name] | undefined =>
  settings.value.preparation[name] ?? snapshot.value?.prepared?.choices[name];

function NanoStringControls() {
  const steps = [
    ['positiveControls', 'Scale to positive controls'],
    ['housekeeping', 'Scale to housekeeping genes'],
    ['background', 'Model the background'],
  ] as const;
  return (
    <div class="toolbar">
      {steps.map(([name, label]) => (
        <Checkbox key={name} label={label} value={inForce(name) ?? false} onChange={setter(name)} />
      ))}
    </div>
  );
}

/** Offers the columns in which most values stand alone or in twos and threes, as specimens' names do. */
function Calibration() {
  const { calibrate = '' } = settings.value.preparation;
  const columns = (snapshot.value?.study.sheet ?? []).filter(({ name, values }) => {
    const [count, distinct] = [values.filter(Boolean).length, new Set(values.filter(Boolean)).size];
    return name === calibrate || (distinct < count && (4 * distinct > count || count < values.length / 2));
  });
  if (columns.length === 0) return null;
  const options = [{ value: '', label: 'None' }, ...columns.map(({ name }) => ({ value: name, label: name }))];
  return (
    <div class="toolbar">
      <Select
        label="Calibrate on repeated runs of"
        value={calibrate}
        options={options}
        onChange={(name) => setter('calibrate')(name || undefined)}
      />
      {calibrate && (
        <NumberField
          label="Factors"
          value={inForce('calibrationFactors') ?? 1}
          min={1}
          max={50}
          onChange={(count) => setter('calibrationFactors')(Math.round(count))}
        />
      )}
    </div>
  );
}

export function PreparationCard() {
  const { study, prepared } = snapshot.value ?? {};
  if (!study?.dataset) return null;
  const { countFilter, dropLowest } = settings.value.preparation;
  const [floor, normalise] = [inForce('floor') ?? 1, inForce('normalise') ?? 'none'];
  const { scale } = study.dataset;
  const kind = kindOf(study.dataset);
  const isFloored = kind !== 'counts' && (scale === 'linear' || scale === 'counts');
  return (
    <Card title="Preparation" caption="How the values as read became the log2 values that every method sees.">
      {kind === 'nanostring' && isFloored && <NanoStringControls />}
      <div class="toolbar">
        {isFloored && <NumberField label="Floor" value={floor} min={1e-9} max={1e9} onChange={setter('floor')} />}
        {kind !== 'counts' && (
          <Segmented
            label="Normalise"
            value={normalise}
            options={NORMALISATIONS}
            onChange={(method) =>
              setter('normalise')(
                method === 'none' && prepared?.references?.some(({ used }) => used) ? undefined : method,
              )
            }
          />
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
      {kind !== 'counts' && <Calibration />}
      <ol class="preparation-steps">
        {prepared?.steps.map((step) => (
          <li key={step}>{step}</li>
        ))}
      </ol>
    </Card>
  );
}
