import type { MethodInfo } from '#core';
import type { Context } from '../../worker/context.ts';

export const methods = ({ core }: Context): MethodInfo[] => [...core.methodTable(), ...core.survivalMethods()];
