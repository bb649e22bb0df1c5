import { choice } from '../../state/choice.ts';
import { connect } from '../../worker/client.ts';
import { type Choices, DEFAULT_CHOICES } from './choices.ts';
import type * as service from './service.ts';

export const worker = connect<typeof service>('comparisons');

export const choices = choice(DEFAULT_CHOICES);

export function choose(change: Partial<Choices>): void {
  choices.value = { ...choices.value, ...change };
}
