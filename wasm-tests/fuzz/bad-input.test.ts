import { expect, onTestFinished, test } from 'vitest';
import { answerOf } from '../../web/engine/analysis/answer.ts';
import { Session } from '../../web/engine/analysis/session.ts';
import { DEGENERATE_STUDIES } from '../support/degenerate.ts';
import { core, filesOf } from '../support/reading.ts';
import { exercise } from './exercise.ts';

const AS_LOG2 = { reading: { scale: 'log2' } };

test.each(DEGENERATE_STUDIES)('the engine gives the right answer or refusal for %s', async (_, files, expected) => {
  const { asksScale, refusal, answer, reason } = expected;
  const inputs = filesOf(Object.fromEntries(files.map(({ name, content }) => [name, content])));
  const session = new Session(core);
  onTestFinished(() => session.delete());
  const answered = async (settings) => answerOf(await session.analyse(inputs, settings));

  if (refusal) await expect(answered({})).rejects.toThrow(refusal);
  if (asksScale) await expect(answered({})).rejects.toThrow('Choose the scale.');
  if (answer) {
    const text = await answered(asksScale ? AS_LOG2 : {});
    for (const words of [answer, reason]) expect(text).toContain(words);
    expect(await exercise(inputs, AS_LOG2)).toBe('analysed');
  }
});
