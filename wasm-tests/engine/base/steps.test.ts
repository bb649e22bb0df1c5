import { expect, it, vi } from 'vitest';
import { parseSettings } from '../../../web/engine/analysis/settings.ts';
import { runSteps } from '../../../web/engine/base/steps.ts';
import { openCore } from '../../../web/node/core.ts';

const core = await openCore();
const cells = Float64Array.from({ length: 300 * 70 }, (_, i) => Math.sin(i * i));
const values = core.matrixFromRows(cells, 70);

const group = { name: 'group', levels: ['A', 'B'], codes: Int32Array.from({ length: 70 }, (_, j) => j % 2) };
const fit = core.fitDesign(values, { group, batches: [], covariates: [] }, undefined);
const model = core.askQuestion(fit, { contrasts: [Float64Array.of(-1, 1)] });

const WORK = {
  CAT: () => core.scoreInSteps(model, 'cat', parseSettings().options),
  components: () => core.principalComponents(values, 6),
  clustering: () => core.clusterColumns(values, 'ward'),
  survey: () => core.surveySamples(values, 1e6),
};

// Every checkpoint finds that its slice of time is over.
let now = Date.now();
vi.spyOn(Date, 'now').mockImplementation(() => {
  now += 1000;
  return now;
});

it.each(Object.entries(WORK))('%s reports rising progress, and stops at the step after a cancel', async (_, start) => {
  const seen: number[] = [];
  await runSteps(core, start(), { onProgress: ({ fraction }) => seen.push(fraction) }, '');
  expect(seen.length).toBeGreaterThan(3);
  expect(seen).toEqual(seen.toSorted((a, b) => a - b));
  expect(seen.at(-1)).toBeLessThanOrEqual(1);

  const controller = new AbortController();
  const onProgress = vi.fn(() => controller.abort());
  await expect(runSteps(core, start(), { signal: controller.signal, onProgress }, '')).rejects.toThrow('abort');
  expect(onProgress).toHaveBeenCalledOnce();
});
