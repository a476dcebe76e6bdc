import {
  checkWhole,
  MAX_BUDGET_KBIT,
  MAX_SEND_HZ,
  MIN_BUDGET_KBIT,
  MIN_SEND_HZ,
  skipsFor,
  type Limits,
} from '@fraynet/transport';

/** Returns a copy, or throws `RangeError`. */
export function checkLimits({ sendHz, budgetKbit, ...others }: Limits): Limits {
  const unknown = Object.keys(others).at(0);
  if (unknown !== undefined) throw new RangeError(`there is no limit "${unknown}"; there are sendHz and budgetKbit`);
  if (sendHz !== undefined) checkWhole('sendHz', sendHz, MIN_SEND_HZ, MAX_SEND_HZ);
  if (budgetKbit !== undefined) checkWhole('budgetKbit', budgetKbit, MIN_BUDGET_KBIT, MAX_BUDGET_KBIT);
  return { sendHz, budgetKbit };
}

export function sendIntervalMsOf(limits: Limits | undefined, gameSendHz: number): number {
  return (1000 * (1 + (limits ? skipsFor(limits, gameSendHz) : 0))) / gameSendHz;
}
