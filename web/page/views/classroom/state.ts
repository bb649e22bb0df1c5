// The classroom's choices, which outlast a visit to another view, and the links that set them.

import { batch, signal } from '@preact/signals';
import type { Problem } from '../../../engine/base/problem.ts';
import { LESSONS } from '../../../engine/classroom/lessons.ts';
import { isClassroomLink, parseLink } from '../../../engine/classroom/link.ts';
import { TEST_METHOD, withRole } from '../../../engine/methods/table.ts';
import { DEFAULT_SIMULATION, type Simulation } from '../../../engine/simulate/settings.ts';
import { showView } from '../../state/views.ts';
import { connect, problemOf } from '../../worker/client.ts';
import type * as service from './service.ts';
import type { ThresholdChoice } from './threshold/threshold.ts';

export const worker = connect<typeof service>('classroom');

export const SECTIONS = ['Lessons', 'Simulator', 'Shuffle your study'] as const;
export const section = signal<(typeof SECTIONS)[number]>('Lessons');

/** The lesson on show, and which of its trials; none until the student runs the first. */
export const place = signal<{ lesson: string; trial?: number }>({ lesson: LESSONS[0].id });

const USUAL_METHODS = withRole('simulated');

export const simulation = signal(DEFAULT_SIMULATION);
export const simulatedMethods = signal(USUAL_METHODS);
/** The seed of the simulator's shuffle; unset for the true labels. */
export const simulatedShuffle = signal<number | undefined>();

export const simulatedLogAxis = signal(false);
export const simulatedThreshold = signal<ThresholdChoice>({ method: TEST_METHOD });

export function showSimulation(settings: Simulation, methods = USUAL_METHODS): void {
  batch(() => {
    simulation.value = settings;
    simulatedMethods.value = methods;
    simulatedShuffle.value = undefined;
    section.value = 'Simulator';
  });
}

export const linkProblem = signal<Problem | undefined>();

export async function followLink(fragment: string): Promise<void> {
  if (!isClassroomLink(fragment)) return;
  try {
    const methodIds = (await worker.methodTable({})).map(({ id }) => id);
    const link = parseLink(fragment, methodIds);
    linkProblem.value = undefined;
    if ('lesson' in link) {
      place.value = link;
      section.value = 'Lessons';
    } else {
      showSimulation(link.simulation, link.methods);
      simulatedShuffle.value = link.shuffle;
      simulatedLogAxis.value = Boolean(link.logAxis);
      simulatedThreshold.value = { method: link.threshold ?? TEST_METHOD, count: link.called };
    }
  } catch (error) {
    linkProblem.value = { cause: `The link could not be followed. ${problemOf(error).cause}` };
  }
  showView('classroom');
}
