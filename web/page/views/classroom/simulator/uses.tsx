// Taking a simulated study elsewhere: always with its true labels.
import { signal } from '@preact/signals';
import { subtask, type Task } from '../../../../engine/base/task.ts';
import type { SetInput } from '../../../../engine/evaluate/workbench.ts';
import { describeSimulation, NOISES, type Simulation } from '../../../../engine/simulate/settings.ts';
import { folderOf, MOST_REPLICATES, replicatesOf, simulatedTitle } from '../../../../engine/simulate/study.ts';
import { Button, boundTo, Card, NumberField, saveFile } from '../../../kit/index.ts';
import { runAction } from '../../../state/action.ts';
import { mayDiscard, openFiles } from '../../../state/study.ts';
import { showView } from '../../../state/views.ts';
import { addSets } from '../../workbench/state.ts';
import { ShareLink } from '../parts.tsx';
import {
  simulatedLogAxis,
  simulatedMethods,
  simulatedShuffle,
  simulatedThreshold,
  simulation,
  worker,
} from '../state.ts';

/** The workbench keeps each set's files, at about seven bytes a cell. */
const MOST_CELLS = 50_000_000;

const mostReplicates = ({ features, samples }: Simulation): number =>
  Math.min(MOST_REPLICATES, Math.floor(MOST_CELLS / (2 * samples * features)));

const replicates = signal(10);

async function openAsStudy(settings: Simulation): Promise<void> {
  const files = mayDiscard() && (await runAction('Simulating', (task) => worker.files(task, settings)));
  if (files && (await openFiles(files, { title: simulatedTitle(settings), saved: true }))) showView('ranking');
}

const save = (settings: Simulation) => saveFile(`${folderOf(settings)}.zip`, (task) => worker.archive(task, settings));

/** Each scenario is numbered, as its settings are too long for the name of a set. */
const scenarios = new Map<string, number>();

async function setsOf(settings: Simulation, count: number, task: Task): Promise<SetInput[]> {
  // Without its noise, so that the workbench sees the two kinds as two preprocessings of one study.
  const key = JSON.stringify({ ...settings, noise: undefined, seed: undefined });
  scenarios.set(key, scenarios.get(key) ?? scenarios.size + 1);
  const preprocessing = NOISES[settings.noise];
  const collection = `simulated: ${describeSimulation(settings)}`;
  const sets: SetInput[] = [];
  for (const replicate of replicatesOf(settings, count)) {
    const study = `simulated ${scenarios.get(key)}, seed ${replicate.seed}`;
    const files = await worker.files(subtask(task, sets.length / count, (sets.length + 1) / count), replicate);
    sets.push({ name: `${study}, ${preprocessing}`, files, labels: { study, preprocessing, collection } });
  }
  return sets;
}

function sendToWorkbench(settings: Simulation, count: number): void {
  showView('workbench');
  void addSets((task) => setsOf(settings, count, task));
}

export function Uses() {
  const settings = simulation.value;
  const count = Math.min(replicates.value, mostReplicates(settings));
  const isShuffled = simulatedShuffle.value !== undefined;
  return (
    <Card title="Use these data" caption={isShuffled && 'Undo the shuffle first.'}>
      <div class="uses">
        <Button disabled={isShuffled} onClick={() => openAsStudy(settings)}>
          Open as the study
        </Button>
        <Button disabled={isShuffled} icon="download" onClick={() => save(settings)}>
          Save the files
        </Button>
        <NumberField
          label="Replicates"
          min={1}
          max={mostReplicates(settings)}
          step={1}
          value={count}
          onChange={boundTo(replicates).onChange}
        />
        <Button disabled={isShuffled} onClick={() => sendToWorkbench(settings, count)}>
          Run in the Workbench
        </Button>
      </div>
      <ShareLink
        link={{
          simulation: settings,
          methods: simulatedMethods.value,
          logAxis: simulatedLogAxis.value,
          shuffle: simulatedShuffle.value,
          threshold: simulatedThreshold.value.method,
          called: simulatedThreshold.value.count,
        }}
        to="these settings"
      />
    </Card>
  );
}
