import { bisectRight, pairs } from 'd3-array';
import type { Core } from '../../web/engine/base/core.ts';
import type { Draw } from './replication.ts';
import { options, withModel } from './trial.ts';

const EDGES = [0, 0.001, 0.01, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5];

/** Sets the stated chance of a wrong direction against how often the judging samples show the other direction. */
export class Calibration {
  readonly #bins = pairs(EDGES).map(([from, to]) => ({ from, to, features: 0, weight: 0, stated: 0, seen: 0 }));

  /** Every draw weighs the same, however many features it has. */
  async add(core: Core, draw: Draw): Promise<void> {
    const { score, details } = await withModel(core, draw, (model) => core.scoreMethod(model, 'adaptive', options));
    const chances = details.find(({ name }) => name === 'wrong_sign')?.values ?? [];
    for (const [row, chance] of chances.entries()) {
      const agreement = (score[row] ?? 0) * (draw.effect[row] ?? 0);
      const bin = this.#bins[bisectRight(EDGES, chance) - 1];
      if (!bin || !agreement) continue;
      bin.features++;
      bin.weight += 1 / chances.length;
      bin.stated += chance / chances.length;
      bin.seen += Number(agreement < 0) / chances.length;
    }
  }

  /** The range, the number of features, and the stated and the seen per cent. */
  rows(): string[][] {
    return this.#bins.map(({ from, to, features, weight, stated, seen }) => [
      `${100 * from} to ${100 * to}%`,
      features.toLocaleString('en'),
      ...[stated, seen].map((total) => ((100 * total) / weight).toFixed(2)),
    ]);
  }
}
