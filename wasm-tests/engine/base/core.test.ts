import { expect, test } from 'vitest';
import { withHandles } from '../../../web/engine/base/core.ts';
import { openCore } from '../../../web/node/core.ts';

const core = await openCore();

test('handles and typed arrays cross the boundary, and handles are freed', async () => {
  const before = core.memoryUse().inUse;
  const column = await withHandles((own) => {
    const matrix = own(core.matrixFromRows(Float64Array.of(1, 2, 3, Number.NaN), 2));
    return core.matrixColumn(own(core.cloneMatrix(matrix)), 1);
  });
  expect(column).toEqual(Float64Array.of(2, Number.NaN));
  expect(core.memoryUse().inUse - before).toBeLessThan(1000);
});

test('an exception in the core is an Error, however often it is thrown', () => {
  for (let i = 0; i < 20_000; i++) expect(() => core.matrixFromRows(Float64Array.of(1, 2, 3), 2)).toThrow('ragged');
});
