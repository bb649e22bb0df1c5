import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { fromBase85, toBase85 } from '../../web/page/base85.ts';

it('embeds any bytes as text that needs no escaping, and gives them back', () =>
  fc.assert(
    fc.property(fc.uint8Array(), (bytes) => {
      expect(toBase85(bytes)).not.toMatch(/["'<\\]/);
      expect(fromBase85(toBase85(bytes))).toEqual(bytes);
    }),
    { seed: 1, examples: [[new Uint8Array(5).fill(255)]] },
  ));
