import * as z from 'zod/mini';

const probability = (initial: number) => z._default(z.number().check(z.positive(), z.lte(1)), initial);

export const optionsSchema = z.strictObject({
  robust: z._default(z.boolean(), false),
  countConstant: z._default(z.boolean(), false),
  treatThreshold: z._default(z.number().check(z.nonnegative()), Math.log2(1.2)),
  dfc: z.prefault(
    z.strictObject({
      alpha: probability(0.05),
      beta: z._default(z.number().check(z.positive(), z.lte(0.5)), 0.2),
      varianceFilter: z._default(z.boolean(), false),
    }),
    {},
  ),
});
