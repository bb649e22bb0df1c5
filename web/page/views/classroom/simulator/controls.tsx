import { formatCount } from '../../../../engine/base/text.ts';
import { DEFAULT_SIMULATION, NOISES, RANGES, type Simulation } from '../../../../engine/simulate/settings.ts';
import { Button, Card, formatFixed, formatPercent, NumberField, Segmented, Slider } from '../../../kit/index.ts';
import { showSimulation, simulation } from '../state.ts';

function change(changes: Partial<Simulation>): void {
  simulation.value = { ...simulation.value, ...changes };
}

const tendency = (value: number): string =>
  value === 0 ? 'any level' : `${value < 0 ? 'dim' : 'bright'}, ${formatFixed(value, 1)}`;

const SLIDERS: { name: keyof typeof RANGES; label: string; step: number; format(value: number): string }[] = [
  { name: 'samples', label: 'Samples', step: 1, format: (count) => `${count} v ${count}` },
  { name: 'changed', label: 'True features', step: 10, format: formatCount },
  { name: 'brightness', label: 'Their brightness', step: 0.1, format: tendency },
  { name: 'effect', label: 'Mean effect', step: 0.05, format: (effect) => `${formatFixed(2 ** effect)}-fold` },
  { name: 'biological', label: 'Biological SD', step: 0.05, format: formatFixed },
  { name: 'degradation', label: 'FFPE degradation', step: 0.05, format: (share) => `${formatPercent(share, 0)}%` },
];

const NOISE_OPTIONS = (['rma', 'mas5'] as const).map((value) => ({ value, label: NOISES[value] }));

export function Controls() {
  const settings = simulation.value;
  const reset = (
    <Button kind="quiet" onClick={() => showSimulation(DEFAULT_SIMULATION)}>
      Reset
    </Button>
  );
  return (
    <Card title="Simulated study" actions={reset}>
      <Segmented label="Noise" value={settings.noise} options={NOISE_OPTIONS} onChange={(noise) => change({ noise })} />
      {SLIDERS.map(({ name, ...slider }) => (
        <Slider
          key={name}
          {...slider}
          {...RANGES[name]}
          value={settings[name]}
          onChange={(value) => change({ [name]: value })}
        />
      ))}
      <p class="caption">
        Degradation lowers intensity, adds variance and compresses fold changes. It is a cartoon, not a calibrated
        model.
      </p>
      <div class="toolbar">
        {(['features', 'seed'] as const).map((name) => (
          <NumberField
            key={name}
            label={name === 'seed' ? 'Seed' : 'Features'}
            step={1}
            {...RANGES[name]}
            value={settings[name]}
            onChange={(value) => change({ [name]: value })}
          />
        ))}
      </div>
    </Card>
  );
}
