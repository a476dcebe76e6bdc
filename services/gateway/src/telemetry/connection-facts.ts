import type { ObservedConnection } from './observed-connection.ts';

/** What an operator who asks about a player is told of its connection. */
export function factsOf({
  link,
  view,
  throttle,
  downstream,
  probe,
}: ObservedConnection): Record<string, string | number> {
  return {
    rttMs: Math.round(link.rttMs),
    jitterMs: Math.round(link.jitterMs),
    lossPercent: Math.round(throttle.loss.percent),
    backlogBytes: link.backlogBytes,
    budgetKbit: downstream.plan.budgetKbit,
    sendHz: Math.round(1000 / downstream.plan.sendIntervalMs),
    aoi: view.aoi?.id ?? 'none',
    ...probe?.facts,
  };
}
